import { checkBoolean, checkKeys, checkStrings, type KeysOf, wrongOption } from '../../core/src/shared/index.ts'
import { appHistoryOf, inOwnWords, type VisitHistory } from '../../history/src/index.ts'
import { TimeZone } from '../../logs/src/index.ts'
import { type Answer, failureOf, Refusal } from './answer.ts'
import { Dashboard, type Question } from './dashboard.ts'

export interface DashboardOptions<Request> {
  /** Says who may see the dashboard. Anything but `true`, and a throw, gives 403. */
  allow: (request: Request) => boolean | Promise<boolean>
  /** Files or URLs of sitemaps, to compare with what Googlebot fetched. */
  sitemap?: string | string[] | undefined
  /** For days and times, such as `'Europe/Berlin'`. Default: that of the history, or UTC. */
  timeZone?: string | undefined
  /** Leaves a crawler's unverifiable requests out of what it did. */
  verifiedOnly?: boolean | undefined
}

const KEYS: KeysOf<DashboardOptions<never>> = { allow: true, sitemap: true, timeZone: true, verifiedOnly: true }

/** The dashboard inside an app, whatever its framework. The function that it returns never rejects. */
export function mountDashboard<Request>(
  history: VisitHistory,
  options: DashboardOptions<Request>,
): (request: Request, question: Question) => Promise<Answer> {
  const app = appHistoryOf(history)
  if (typeof options?.allow !== 'function')
    throw wrongOption(
      'allow',
      options?.allow,
      'The dashboard needs a function that says who may see it, such as (req) => req.user?.isAdmin === true.',
    )
  checkKeys("the dashboard's options", options, KEYS)
  const { allow, sitemap, verifiedOnly, timeZone = app.settings.timeZone } = options
  const sitemaps = sitemap === undefined ? undefined : [sitemap].flat()
  if (sitemaps) checkStrings('sitemap', sitemaps, 'https://example.com/sitemap.xml')
  checkBoolean('verifiedOnly', verifiedOnly)
  inOwnWords(() => new TimeZone(timeZone))

  let dashboard: Dashboard | undefined
  async function answer(request: Request, question: Question): Promise<Answer> {
    const isAllowed = await (async () => allow(request))().catch(() => false)
    if (isAllowed !== true) throw new Refusal(403, 'You may not see this page.')
    // The adapter that gives the history its rules may be set up after the dashboard.
    const rules = app.peers.find((peer) => peer.rules)?.rules ?? { policy: {} }
    dashboard ??= new Dashboard({
      place: app.settings.place,
      counting: { ...rules, sitemaps, timeZone, verifiedOnly },
      warnings: [],
      isInApp: true,
    })
    if (question.target.startsWith('/api/')) await app.flushForReading()
    return dashboard.answer(question)
  }
  return (request, question) => answer(request, question).catch(failureOf)
}
