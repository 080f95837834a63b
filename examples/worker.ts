// Blocks impostors in a Cloudflare Worker. It needs no nodejs_compat flag.
import { botvouch } from 'botvouch/fetch'

interface Context {
  waitUntil(work: Promise<unknown>): void
}

// Outside the handler, so that requests share the cache.
const bots = botvouch({ mode: 'block', trustProxy: 'cloudflare-workers' })

export default {
  async fetch(request: Request, _env: unknown, ctx: Context): Promise<Response> {
    const { verdict, response } = await bots.check(request, { waitUntil: (work) => ctx.waitUntil(work) })
    return response ?? Response.json({ verdict }, { headers: { 'Cache-Control': 'private' } })
  },
}
