import { clip, plural } from '../../terminal/src/index.ts'
import type { Scope } from './scope.ts'

const HOSTS_NAMED = 5

/** What `--since`, `--until` and `--host` did to some requests. It is plain data, so that it can pass between threads. */
export interface FilterCounts {
  requests: number
  kept: number
  withoutTime: number
  withoutHost: number
  ofHost: number
  otherHosts: Set<string>
}

export const noFilterCounts = (): FilterCounts => ({
  requests: 0,
  kept: 0,
  withoutTime: 0,
  withoutHost: 0,
  ofHost: 0,
  otherHosts: new Set(),
})

const timeFlagOf = ({ since, until }: Scope): string | undefined =>
  since > -Infinity ? '--since or --last' : until < Infinity ? '--until' : undefined

/** Whether a request is in the scope. The answer and its reason are added to `counts`. */
export function keeps(scope: Scope, time: number | undefined, host: string | undefined, counts: FilterCounts): boolean {
  counts.requests++
  if (time === undefined) counts.withoutTime++
  if (host === undefined) counts.withoutHost++
  else if (host === scope.host) counts.ofHost++
  else if (scope.host && counts.otherHosts.size < HOSTS_NAMED) counts.otherHosts.add(clip(host, 100))
  const isInPeriod = time === undefined ? !timeFlagOf(scope) : time >= scope.since && time <= scope.until
  const isKept = isInPeriod && (scope.host === undefined || host === scope.host)
  if (isKept) counts.kept++
  return isKept
}

export function addFilterCounts(total: FilterCounts, more: FilterCounts): void {
  for (const key of ['requests', 'kept', 'withoutTime', 'withoutHost', 'ofHost'] as const) total[key] += more[key]
  total.otherHosts = new Set([...new Set([...total.otherHosts, ...more.otherHosts])].slice(0, HOSTS_NAMED))
}

/** Throws if a flag does not fit the logs. Otherwise it returns what the report must warn of. */
export function checkFilter(scope: Scope, counts: FilterCounts): string[] {
  const { requests, kept, withoutTime, withoutHost, ofHost, otherHosts } = counts
  const [timeFlag, { host }] = [timeFlagOf(scope), scope]
  const describe = 'If it has them, say where with --log-format or --field'
  if (timeFlag && withoutTime === requests)
    throw new Error(`${timeFlag} does not fit: the log has no times that can be read. ${describe}`)
  if (host && withoutHost === requests) throw new Error(`--host does not fit: the log names no hosts. ${describe}`)
  if (host && ofHost === 0)
    throw new Error(`--host ${host} is in no line. The log's hosts include ${[...otherHosts].join(', ')}`)
  return [
    timeFlag && withoutTime > 0 && `${timeFlag} left out ${plural(withoutTime, 'request')} with no time.`,
    host && withoutHost > 0 && `--host left out ${plural(withoutHost, 'request')} with no host.`,
    (timeFlag ?? host) && kept === 0 && 'No request lies in the period that was asked for.',
  ].filter((warning) => typeof warning === 'string')
}
