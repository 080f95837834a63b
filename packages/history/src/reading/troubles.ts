// Finds the URLs whose status changed, and those that failed. Only their redirects and errors are read.
import { type CountingOptions, isError, isIntendedRefusal, type Status, shownUrl } from '../../../analysis/src/index.ts'
import type { Claim } from '../../../core/src/crawlers/index.ts'
import { pathOf, queryOf } from '../../../core/src/shared/index.ts'
import { IS_CLAIM, KINDS } from '../database/schema.ts'
import { REFUSALS } from './count-totals.ts'
import { TARGET } from './requests.ts'
import { narrowed, requestsOf, type Selection, VERDICT_OF_KIND } from './selection.ts'
import { HOST_NAME } from './sums.ts'
import { type Spell, type StatusChange, UrlTrack } from './url-track.ts'

interface OfUrl {
  url: string
  host?: string | undefined
  crawler: string
}

export interface Change extends OfUrl {
  from: number
  to: number
  /** When the new status was first seen. */
  at: string
}

/** One spell in which a URL gave a verified crawler errors, and never a page. */
export interface Failure extends OfUrl {
  /** The status of the last error. */
  status: number
  /** The first error, even before the period. */
  since: string
  /** The good answer that ended it. */
  until?: string | undefined
  requests: number
}

export interface Troubles {
  changes: Shortlist<Change>
  failures: Shortlist<Failure>
}

/** The first rows of a longer list. */
export interface Shortlist<Row> {
  rows: Row[]
  count: number
}

type Place = { urlId: number; target: string; host: string | undefined; crawler: string }
type Row = [
  urlId: number,
  senderId: number,
  kind: number,
  time: number,
  status: number,
  isBlocked: number,
  servedAt: number | null,
  firstServedAt: number | null,
  host: string | null,
  target: string,
]

export async function troublesOf(
  selection: Selection,
  { verifiedOnly, dryRun }: CountingOptions,
  maxRows: number,
): Promise<Troubles> {
  const { db, since, until, crawlers } = selection
  const own = narrowed(selection, `kind <= ${verifiedOnly ? KINDS.verified : KINDS.unverifiable} AND ${IS_CLAIM}`)
  const served = (more: string): string => `(SELECT min(time) FROM botvouch_requests
    WHERE url_id = t.url_id AND is_served = 1 AND sender_id = t.sender_id AND kind = t.kind
    AND time <= ${until} AND ${IS_CLAIM} AND is_covered = 0 ${more})`
  const sql = `SELECT url_id, sender_id, kind, time, status, is_blocked, ${served('AND time >= t.time')}, ${served('')},
      ${HOST_NAME}, (SELECT ${TARGET} FROM botvouch_urls WHERE id = url_id)
    FROM (SELECT * FROM ${requestsOf({ ...own, since: 0 })} AND is_served = 0 AND url_id IN (SELECT url_id FROM ${requestsOf(own)})) AS t
    ORDER BY url_id, sender_id, kind, time, status`

  const isGooglebot = ({ crawler }: Place): number => Number(crawler === 'googlebot')
  const urgency = (change: Place & StatusChange): number => (isError(change.to) ? 1 + isGooglebot(change) : 0)
  const changes = shortlist<Place & StatusChange>(maxRows, (a, b) => urgency(b) - urgency(a) || b.at - a.at)
  const isOpen = ({ until }: Spell): number => Number(until === undefined)
  const failures = shortlist<Place & Spell>(
    maxRows,
    (a, b) => isOpen(b) - isOpen(a) || isGooglebot(b) - isGooglebot(a) || b.since - a.since,
  )

  let current: { place: Place; senderId: number; kind: number; track: UrlTrack; isShown: boolean } | undefined
  function endTrack(): void {
    current?.track.end()
    const change = current?.track.lastChange
    if (current?.isShown && change && change.at >= since) changes.add({ ...current.place, ...change })
  }
  for await (const page of db.pages<Row>(sql)) {
    for (const [urlId, senderId, kind, time, status, isBlocked, servedAt, firstServedAt, hostName, target] of page) {
      const [claim, host] = [crawlers.get(senderId) as Claim, hostName ?? undefined]
      const isSameCrawl = current?.place.urlId === urlId && current.senderId === senderId
      if (!current || !isSameCrawl || current.kind !== kind) {
        endTrack()
        const place = { urlId, target, host, crawler: claim.id }
        const onSpell = (spell: Spell): void => {
          if (kind === KINDS.verified && (spell.until ?? spell.lastError) >= since) failures.add({ ...place, ...spell })
        }
        // A crawler's verified requests come first, and say more than its unverifiable ones.
        current = { place, senderId, kind, track: new UrlTrack(firstServedAt, onSpell), isShown: !isSameCrawl }
      }
      const decision = REFUSALS.includes(status)
        ? dryRun?.decideGroup(claim, VERDICT_OF_KIND[kind] as Status, host, target)
        : undefined
      current.track.add({
        time,
        status,
        servedAt,
        isIntended: isIntendedRefusal(status, isBlocked === 1, decision?.action),
      })
    }
  }
  endTrack()

  const iso = (time: number): string => new Date(time).toISOString()
  const ofUrl = ({ target, host, crawler }: Place): OfUrl => ({
    url: shownUrl(pathOf(target), queryOf(target)),
    host,
    crawler,
  })
  return {
    changes: changes.finish((row) => ({ ...ofUrl(row), from: row.from, to: row.to, at: iso(row.at) })),
    failures: failures.finish((row) => ({
      ...ofUrl(row),
      status: row.status,
      since: iso(row.since),
      until: row.until === undefined ? undefined : iso(row.until),
      requests: row.requests,
    })),
  }
}

function shortlist<Kept extends Place>(maxRows: number, compare: (a: Kept, b: Kept) => number) {
  const kept: Kept[] = []
  const cut = () =>
    kept.sort((a, b) => compare(a, b) || (a.target + a.crawler < b.target + b.crawler ? -1 : 1)).splice(maxRows)
  let count = 0
  return {
    add(row: Kept): void {
      count++
      if (kept.push(row) >= 2 * maxRows) cut()
    },
    finish<Shown>(show: (row: Kept) => Shown): Shortlist<Shown> {
      cut()
      return { rows: kept.map(show), count }
    },
  }
}
