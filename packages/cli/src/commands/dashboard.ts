import { checkInputs } from '../../../analysis/src/index.ts'
import { runDashboard } from '../../../dashboard/src/index.ts'
import { chosenIds } from '../../../history/src/index.ts'
import { type CountingFlags, countingFor } from '../counting.ts'
import { type HistoryFlags, historyFor, stopSignal } from '../history-flags.ts'
import { fingerprintOf, judgingFor, type LogFlags } from '../log-flags.ts'
import { settingsFor } from '../settings.ts'

interface DashboardFlags extends LogFlags, HistoryFlags, Pick<CountingFlags, 'sitemap' | 'robots' | 'verifiedOnly'> {
  listen: string
  follow?: string[]
}

export async function dashboard(flags: DashboardFlags): Promise<void> {
  const signal = stopSignal()
  checkInputs(flags.follow ?? [])
  const settings = await settingsFor(flags)
  const { counting, warnings } = await countingFor(flags, settings)
  const following = flags.follow && {
    paths: flags.follow,
    judging: await judgingFor(flags, settings),
    fingerprint: fingerprintOf(flags, settings),
  }
  const report = { counting, warnings, crawlers: chosenIds(settings.crawlers) }
  const token = process.env.BOTVOUCH_DASHBOARD_TOKEN || undefined
  await runDashboard({ listen: flags.listen, token, place: historyFor(flags, settings), report, following }, signal)
  // Without waiting for the queries that are still running.
  process.exit(0)
}
