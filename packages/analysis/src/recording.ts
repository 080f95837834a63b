// What was recorded of a period, and what was not. A report must never show the second as zero.
import { DAY } from '../../core/src/shared/index.ts'
import { dateOf, type TimeZone } from '../../logs/src/index.ts'
import { MAX_PAUSE, SEES, type Span } from './recorded-time.ts'
import type { Scope } from './scope.ts'

const FACTS = ['statuses', 'bytes', 'responseTimes', 'referrals', 'otherBots'] as const
const GAPS_NAMED = 5

export type Unrecorded = (typeof FACTS)[number]

export interface Gap {
  host?: string | undefined
  from: string
  to: string
}

/** Both ends belong to it. */
export interface Stretch {
  from: number
  to: number
}

export interface HostRecording {
  host: string | undefined
  /** Within the period, with no pause of a day or more. */
  stretches: Stretch[]
  /** The time within the period that has no pause of over an hour. A quiet site has little of it. */
  busyMs: number
}

export interface Recording {
  hosts: HostRecording[]
  gaps: Gap[]
  unrecorded: Unrecorded[]
}

export const lengthOf = (stretches: Stretch[]): number => stretches.reduce((sum, { from, to }) => sum + to - from, 0)

/** Joins stretches that are at most `maxPause` apart. */
export function joined(stretches: Stretch[], maxPause: number): Stretch[] {
  const result: Stretch[] = []
  for (const { from, to } of [...stretches].sort((a, b) => a.from - b.from)) {
    const last = result.at(-1)
    if (last && from - last.to <= maxPause) last.to = Math.max(last.to, to)
    else result.push({ from, to })
  }
  return result
}

export const clipped = (stretches: Stretch[], since: number, until: number): Stretch[] =>
  stretches
    .filter(({ from, to }) => to >= since && from <= until)
    .map(({ from, to }) => ({ from: Math.max(from, since), to: Math.min(to, until) }))

/** The spans of each of the owner's hosts. Where none of those is known, all spans count as one site's. */
export function spansByHost(spans: Span[], ownHosts: Iterable<string | undefined>): Map<string | undefined, Span[]> {
  const byHost = new Map([...ownHosts].sort().map((host) => [host, [] as Span[]]))
  if (byHost.size === 0) return new Map(spans.length > 0 ? [[undefined, spans]] : [])
  const idle = spans.filter(({ sees }) => sees & SEES.idle)
  for (const span of spans) if (!(span.sees & SEES.idle)) byHost.get(span.host)?.push(span)
  for (const [host, own] of byHost) if (own.some(({ sees }) => sees & SEES.visits)) byHost.set(host, [...own, ...idle])
  return byHost
}

/** `seesUndated` is what lines with no time could see. */
export function recordingOf(
  spans: Span[],
  ownHosts: Iterable<string | undefined>,
  scope: Scope,
  seesUndated = 0,
): Recording {
  const { since, until } = scope
  const recording: Recording = { hosts: [], gaps: [], unrecorded: [] }
  let sees = seesUndated
  for (const [host, own] of spansByHost(spans, scope.host ? [scope.host] : ownHosts)) {
    const stretches = joined(own, DAY - 1)
    const pauses = stretches.slice(1).map(({ from }, at) => ({ from: (stretches[at] as Stretch).to, to: from }))
    for (const { from, to } of clipped(pauses, since, until))
      if (from < to) recording.gaps.push({ host, from: new Date(from).toISOString(), to: new Date(to).toISOString() })
    for (const span of own) if (span.to >= since && span.from <= until) sees |= span.sees
    const busyMs = lengthOf(clipped(joined(own, MAX_PAUSE), since, until))
    recording.hosts.push({ host, stretches: clipped(stretches, since, until), busyMs })
  }
  return { ...recording, unrecorded: FACTS.filter((fact) => !(sees & SEES[fact])) }
}

/** Gives a warning, or none. */
export function aboutGaps(gaps: Gap[], zone: TimeZone): string[] {
  const named = gaps.slice(0, GAPS_NAMED).map(({ host, from, to }) => {
    const [before, after] = [zone.dayOf(Date.parse(from) - 1), zone.dayOf(Date.parse(to) + 1)]
    const days = after - before > 1 ? [before + 1, after - 1] : [before, after]
    const when = [...new Set(days)].map(dateOf).join(' to ')
    return `${after - before > 1 ? when : `part of ${when}`}${host ? ` on ${host}` : ''}`
  })
  const more = gaps.length > GAPS_NAMED ? ' and more' : ''
  return gaps.length === 0
    ? []
    : [`Nothing was recorded for ${named.join(', ')}${more}. If a log is missing, the figures are too low.`]
}

/** Warns of the hosts whose records end a day or more before another host's do. */
export function aboutEnds({ hosts }: Recording, zone: TimeZone): string[] {
  const endOf = ({ stretches }: HostRecording): number => stretches.at(-1)?.to ?? 0
  const last = Math.max(...hosts.map(endOf))
  return hosts
    .filter((each) => each.host && each.busyMs >= DAY / 2 && last - endOf(each) >= DAY)
    .slice(0, GAPS_NAMED)
    .map((each) => `Nothing was recorded on ${each.host} after ${dateOf(zone.dayOf(endOf(each)))}.`)
}
