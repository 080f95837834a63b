import { isDenial, isOverload, type Report } from '../../analysis/src/index.ts'
import type { Alert, Unwatched } from '../../history/src/index.ts'
import { count, percent, plural, requestsIn } from '../../terminal/src/index.ts'

/** Below this share, failed requests are the few that every site has. */
const NOTABLE_SHARE = 0.02

/** Answers "is Google fine?" in one line. Only the dashboard knows the alerts, and which days were recorded. */
export function googleAnswer(
  report: Report,
  alerts: Alert[] = [],
  unwatched: Unwatched[] = [],
  lacksDays = false,
): string {
  if (alerts.some(({ code, crawler }) => crawler === 'googlebot' && code !== 'surge'))
    return 'Google is not fine: an alert about Googlebot is open.'
  const stopped = alerts.find(({ code }) => code === 'no-data')
  if (stopped)
    return `It is not known whether Google is fine: the recording${stopped.host ? ` of ${stopped.host}` : ''} has stopped.`
  const { verified = 0, statusCodes = [], days = [] } = report.crawlers.find(({ id }) => id === 'googlebot') ?? {}
  if (verified === 0)
    return 'It is not known whether Google is fine: no request of Googlebot was verified in this period.'
  const came = `Googlebot made ${plural(verified, 'verified request')}`
  const answered = requestsIn(statusCodes)
  if (answered === 0 || answered < requestsIn(days) / 2)
    return `It is not known whether Google is fine: ${came}, but what it got is not recorded.`
  if (report.advice.some(({ code, message }) => code === 'robots-failing' && message.startsWith('Googlebot')))
    return `Google is not fine: ${came}, but it cannot read robots.txt.`
  const failed = requestsIn(statusCodes.filter(({ code }) => isDenial(code) || isOverload(code)))
  const errors = requestsIn(statusCodes.filter(({ code }) => code >= 400))
  if (failed >= NOTABLE_SHARE * answered)
    return `Google had trouble: ${came}, and ${percent(failed, answered)} of its requests were refused or met a server error.`
  if (errors > answered / 2)
    return `Google had trouble: ${came}, and ${percent(errors, answered)} of its requests found no page.`
  const isWhole = !lacksDays && report.gaps.length === 0 && !unwatched.some(({ code }) => code === 'statuses')
  return `Google looks fine${isWhole ? '' : ', as far as was recorded'}: ${came}, and ${failed === 0 ? 'none' : count(failed)} of its requests ${failed > 1 ? 'were' : 'was'} refused or met a server error.`
}
