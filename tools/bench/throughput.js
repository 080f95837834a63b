import { withCli } from './cli.js'
import { compareServers, reportThroughput, startPinned } from './load.js'
import { snapshot } from './traffic.js'

/** Fastify's goal lies within the noise of a few rounds. */
const FRAMEWORKS = { express: {}, fastify: { roundCount: 27 } }

const optionsWith = (more) =>
  JSON.stringify({
    mode: 'block',
    trustProxy: 'loopback',
    dns: false,
    ranges: { snapshot: snapshot(), refresh: false },
    ...more,
  })

export const benchRecording = (traffic) =>
  withCli(async ({ pathOf }) => {
    const start = (more) => startPinned('tools/bench/server.js', 'express', 'botvouch', optionsWith(more))
    const rounds = await compareServers([{ history: pathOf('botvouch.db') }, {}], start, traffic, { claimEvery: 10 })
    reportThroughput(
      'express with a history, 10% claims, to with none',
      '≥ 0.95',
      rounds.map((costs) => costs.flat()),
    )
  })

export async function benchThroughput(traffic) {
  const options = optionsWith()
  for (const [framework, method] of Object.entries(FRAMEWORKS)) {
    const start = (hook) => startPinned('tools/bench/server.js', framework, hook, options)
    const rounds = await compareServers(['botvouch', 'address', 'empty'], start, traffic, method)
    const against = (baseline) => rounds.map((costs) => [costs[0][0], costs[baseline][0]])
    reportThroughput(`${framework}, 5% crawlers, to a bare address hook`, '≥ 0.97', against(1))
    reportThroughput('  to an empty hook', '', against(2))
  }
}
