import { botvouch } from 'botvouch/next'

// On Vercel, use trustProxy: 'vercel', and leave out instrumentation.ts.
export const bots = botvouch({ mode: 'block', trustProxy: 'loopback' })
