import type { IncomingMessage } from 'node:http'
import type { AdapterOptions, Visit } from '../../core/src/gate/index.ts'
import { SECOND } from '../../core/src/shared/index.ts'
import { openHistory } from '../../history/src/index.ts'
import { close, listen, parseListen } from '../../listening/src/index.ts'
import { warn } from '../../terminal/src/index.ts'
import { Checker } from './checker.ts'
import { Metrics } from './metrics.ts'
import { Reloader } from './reloader.ts'
import { createRoutes } from './routes.ts'
import { VisitLog } from './visit-log.ts'

type Options = AdapterOptions<IncomingMessage>

/** Runs until a signal stops it. `readOptions` is called again for each reload. */
export async function startServe(
  listenAt: string,
  historyAt: { place: string; keep: string | undefined } | undefined,
  readOptions: () => Promise<Options>,
): Promise<void> {
  const place = parseListen(listenAt)
  const log = new VisitLog(process.stdout)
  const history =
    historyAt && openHistory(historyAt.place, { keep: historyAt.keep, onWarning: ({ message }) => warn(message) })
  function onVisit(visit: Visit): void {
    metrics.countVisit(visit)
    log.write(visit)
  }
  const options = await readOptions()
  const checker = new Checker({ ...options, onVisit, history })
  const reloader = new Reloader(async () => checker.use({ ...(await readOptions()), onVisit, history }))
  const metrics = new Metrics(checker, reloader)
  const server = createRoutes(checker, metrics, reloader)
  const url = await listen(server, place)
  stopOnSignal(async () => {
    await close(server, checker.gate.judge.settings.timeoutMs + SECOND)
    await Promise.all([log.flush(), history?.close().catch(({ message }) => warn(message.replace(/^botvouch: /, '')))])
  })
  warn(`listening on ${url}, in ${options.mode} mode`)
}

/** The other commands exit at once. This one first answers the checks that it has begun, unless a second signal comes. */
function stopOnSignal(finish: () => Promise<void>): void {
  async function stop(): Promise<void> {
    await finish()
    process.exit(0)
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.removeAllListeners(signal).once(signal, stop)
}
