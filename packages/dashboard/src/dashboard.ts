import { once } from 'node:events'
import type { JudgingOptions } from '../../analysis/src/index.ts'
import { follow, LogRecorder, type ReportOptions, withHistory } from '../../history/src/index.ts'
import { listen, parseListen } from '../../listening/src/index.ts'
import { warn } from '../../terminal/src/index.ts'
import { checkAccess } from './access.ts'
import { Queries } from './queries.ts'
import { createDashboard } from './server.ts'

export interface DashboardOptions {
  listen: string
  token: string | undefined
  place: string
  report: Omit<ReportOptions, 'scope'>
  following?: { paths: string[]; judging: JudgingOptions; fingerprint: string } | undefined
}

/** Runs until the signal comes. */
export async function runDashboard(
  { listen: listenAt, token, place, report, following }: DashboardOptions,
  signal: AbortSignal,
): Promise<void> {
  const address = parseListen(listenAt)
  checkAccess(address.host, token)
  await withHistory(place, { creates: following !== undefined }, async (history) => {
    const logs = following && new LogRecorder(history, following.judging, following.fingerprint, () => !signal.aborted)
    const server = createDashboard(new Queries(history, place, report, () => logs?.counts.added ?? 0), token)
    warn(`listening on ${await listen(server, address)}`)
    if (following && logs) await follow(following.paths, logs, following.judging.reading.encoding, signal)
    else if (!signal.aborted) await once(signal, 'abort')
    server.close().closeAllConnections()
  })
}
