import assert from 'node:assert/strict'
import { botvouch } from '../../dist/express.mjs'
import { paired, report, timed } from './measure.js'
import { fresh, snapshot } from './traffic.js'

const named = (count, entryOf) => Object.fromEntries(Array.from({ length: count }, (_, n) => entryOf(n)))

export async function benchPolicy({ lines, userAgents }) {
  const paths = lines.flatMap((line) => /"GET (\/\S*)/.exec(line)?.[1] ?? [])
  const userAgent = userAgents.find((text) => text.includes('Googlebot/'))
  const ranges = { snapshot: snapshot(), refresh: false }

  function timeOf(options) {
    const middleware = botvouch({ mode: 'block', trustProxy: false, dns: false, ranges, ...options })
    return () => {
      const requests = paths.map((path, n) => ({
        url: fresh(path),
        headers: { 'user-agent': fresh(userAgent), host: fresh(`site-${n % 1000}.example.com`) },
        socket: { remoteAddress: '66.249.66.1' },
      }))
      return timed(() => {
        for (const request of requests) middleware(request, undefined, () => {})
        assert.equal(requests.at(-1).botVerdict.status, 'verified')
      })
    }
  }

  // Rules for the log's own paths, so that most requests match one.
  const own = [...new Set(paths.map((path) => path.replace(/[?#].*|\/\.+\/.*/, '')))]
  const many = {
    rules: { googlebot: named(1000, (n) => [own[n] ?? `/folder-${n}/`, 'allow']) },
    sites: named(1000, (n) => [`site-${n}.example.com`, { rules: { gptbot: 'refuse' } }]),
  }
  const { ratio, subject, baseline } = await paired(timeOf(many), timeOf({ rules: { googlebot: 'allow' } }))
  const nanoseconds = (ms) => Math.round((ms * 1e6) / paths.length)
  report(
    'a claim with 1,000 paths and 1,000 sites, to one rule',
    ratio.toFixed(2),
    '≤ 2',
    `${nanoseconds(subject)} ns against ${nanoseconds(baseline)} ns`,
  )
}
