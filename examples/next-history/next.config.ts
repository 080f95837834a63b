import { withBotvouch } from 'botvouch/next/config'

export default withBotvouch({})
