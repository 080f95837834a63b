import type { IncomingMessage, Server } from 'node:http'
import type { AdapterOptions } from '../../core/src/gate/index.ts'
import { SECOND } from '../../core/src/shared/index.ts'
import { warn } from '../../terminal/src/index.ts'
import { Checker } from './checker.ts'
import { close, listen, parseListen } from './listening.ts'
import { Metrics } from './metrics.ts'
import { createRoutes } from './routes.ts'
import { VisitLog } from './visit-log.ts'

/** Runs until a signal stops it. */
export async function startServe(listenAt: string, options: AdapterOptions<IncomingMessage>): Promise<void> {
  const place = parseListen(listenAt)
  const [log, metrics] = [new VisitLog(process.stdout), new Metrics()]
  const checker = new Checker({
    ...options,
    onVisit(visit) {
      metrics.countVisit(visit)
      log.write(visit)
    },
  })
  const server = createRoutes(checker, metrics)
  const url = await listen(server, place)
  stopOnSignal(server, log, Number(options.timeoutMs) + SECOND)
  warn(`listening on ${url}, in ${options.mode} mode`)
}

/** The other commands exit at once. This one first answers the checks that it has begun, unless a second signal comes. */
function stopOnSignal(server: Server, log: VisitLog, graceMs: number): void {
  async function stop(): Promise<void> {
    await close(server, graceMs)
    await log.flush()
    process.exit(0)
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.removeAllListeners(signal).once(signal, stop)
}
