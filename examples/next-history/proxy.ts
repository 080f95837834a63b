import { bots } from './bots'

export const proxy = bots.proxy()
