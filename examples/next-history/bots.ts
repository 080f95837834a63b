import { openHistory } from 'botvouch/history'
import { botvouch } from 'botvouch/next'

export const history = openHistory(process.env.DATABASE_URL, { webhook: process.env.SLACK_URL, keep: '400d' })

// On Vercel, use trustProxy: 'vercel' and PostgreSQL, and leave out instrumentation.ts.
export const bots = botvouch({ trustProxy: 'loopback', history })
