import { withCli } from './cli.js'
import { compareServers, loggedRequests, reportThroughput, startPinned } from './load.js'
import { snapshot } from './traffic.js'

const FRAMEWORKS = ['express', 'fastify']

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
    for (const framework of FRAMEWORKS) {
      const start = (more) =>
        startPinned('tools/bench/server.js', framework, 'botvouch', optionsWith({ mode: 'report', ...more }))
      const rounds = await compareServers([{ history: pathOf('botvouch.db') }, {}], start, traffic, {
        requests: loggedRequests(traffic),
      })
      reportThroughput(
        `${framework} with a history, to with none`,
        '≥ 0.9',
        rounds.map((costs) => costs.flat()),
      )
    }
  })

export async function benchThroughput(traffic) {
  const options = optionsWith()
  for (const framework of FRAMEWORKS) {
    const start = (hook) => startPinned('tools/bench/server.js', framework, hook, options)
    const rounds = await compareServers(['botvouch', 'isbot', 'address'], start, traffic)
    const against = (baseline) => rounds.map((costs) => [costs[0][0], costs[baseline][0]])
    reportThroughput(`${framework}, 5% crawlers, to the same app with isbot`, '≥ 1', against(1))
    reportThroughput("  to a hook that only reads the socket's address", '', against(2))
  }
}
