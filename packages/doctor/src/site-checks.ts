import type { DoctorAnswer, DoctorQuestion } from '../../core/src/gate/index.ts'
import { show } from '../../core/src/shared/index.ts'
import type { Check, Finding, FindingCode } from './check.ts'
import { describeReply } from './reply-text.ts'
import { type Reply, randomPage, type Site, USER_AGENT } from './site.ts'

export function checkUserAgent({ headers }: DoctorAnswer): Check {
  const seen = headers['user-agent']
  const message = `The app gets ${seen === undefined ? 'no user agent' : `the user agent ${show(seen)}`} in place of the visitor's, so it sees no crawler's name. Have the CDN forward User-Agent. In CloudFront, add it to the origin request policy.`
  const findings: Finding[] = seen?.includes(USER_AGENT) ? [] : [{ code: 'user-agent-replaced', message }]
  return { title: "The app gets the visitor's user agent", findings }
}

/** Some caches store a page only once it has been asked for twice. */
const REPEATS = 3

export async function checkCache(site: Site): Promise<Check> {
  const [pages, refusals] = await Promise.all([answerIds(site, undefined), answerIds(site, 'refusal')])
  const isReplayed = [pages, refusals].some((ids) => new Set(ids).size < ids.length)
  const message =
    "A cache replayed an answer marked no-store, so it would also replay an impostor's 403 to Google. Make it obey Cache-Control. In nginx, take Cache-Control out of proxy_ignore_headers. In CloudFront, set the minimum TTLs to 0."
  return {
    title: 'Caches obey no-store',
    findings: isReplayed ? [{ code: 'cache-ignores-no-store', message }] : [],
    // A proxy that shows its own error page hides the refusals, so only the pages must come through.
    untested: pages.length < REPEATS ? 'Some of its requests got no answer.' : undefined,
  }
}

async function answerIds(site: Site, question: DoctorQuestion | undefined): Promise<string[]> {
  const page = randomPage()
  const ids: string[] = []
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const { answer } = await site.ask({}, { page, question })
    if (answer) ids.push(answer.id)
  }
  return ids
}

export function checkHealth(reply: Reply): Check[] {
  const problems = reply.answer?.health?.problems
  const untested = problems ? undefined : `The app did not report its health: ${describeReply(reply)}.`
  const findings = (prefix: string, code: FindingCode): Finding[] =>
    (problems ?? []).filter((problem) => problem.code.startsWith(prefix)).map(({ message }) => ({ code, message }))
  return [
    { title: "The app's DNS is reliable", findings: findings('dns-', 'dns-unreliable'), untested },
    { title: "The app has the operators' lists", findings: findings('list-', 'list-failed'), untested },
  ]
}
