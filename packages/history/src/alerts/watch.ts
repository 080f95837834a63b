// What the alerts know of the weeks up to a time: each sender's hours, and the latest requests of a search crawler.
import { isError, isRedirect, type Span, type Sum, spansByHost } from '../../../analysis/src/index.ts'
import type { Claim } from '../../../core/src/crawlers/index.ts'
import { DAY, HOUR } from '../../../core/src/shared/index.ts'
import type { TimeZone } from '../../../logs/src/index.ts'
import { isAmong, type Transaction } from '../database/database.ts'
import { IS_CLAIM, KINDS } from '../database/schema.ts'
import { TARGET } from '../reading/requests.ts'
import { narrowed, type Selection, select } from '../reading/selection.ts'
import { ownHostsOf, spansAround } from '../reading/spans.ts'
import { sumsBy } from '../reading/sums.ts'
import type { Dictionary } from '../writing/dictionary.ts'
import { startOf } from '../writing/sums.ts'

/** An alert is watched this long, and compared with the week before its start. */
export const LAPSE_MS: number = 30 * DAY
export const DAYS_WATCHED = 38
/** Losing one of these loses a search engine. */
const WATCHED = ['googlebot', 'bingbot']

export interface Watch {
  at: number
  zone: TimeZone
  /** The requests of the weeks that are watched. */
  selection: Selection
  /** The owner's hosts, by their ids. */
  hosts: Map<number, string | undefined>
  /** By host, and none past `at`. */
  spans: Map<string | undefined, Span[]>
}

/** Requests that are alike: those of one hour, or a single one. */
export interface Answers {
  from: number
  to: number
  requests: number
  /** 0 where it is not known. */
  status: number
  isPage: boolean
  isRobotsTxt: boolean
}

export interface Request extends Answers {
  target: string | undefined
  pageId: number | null
  /** The crawler got a redirect or an error, though it was served this URL before. */
  wasServed: boolean
}

/** One search crawler on one host. */
export interface Crawl {
  claim: Claim
  host: string | undefined
  senderId: number
  hostId: number
  /** Each list is by the hour, the oldest first. */
  verified: Answers[]
  unproved: Answers[]
}

export async function watchAt(db: Transaction, dictionary: Dictionary, at: number, zone: TimeZone): Promise<Watch> {
  const since = startOf(HOUR, at - DAYS_WATCHED * DAY)
  const selection = narrowed(await select(db, dictionary, { since, until: at, host: undefined }), 'is_covered = 0')
  const hosts = await ownHostsOf(db)
  const spans = (await spansAround(db, hosts, since, at))
    .filter(({ from }) => from <= at)
    .map((span) => ({ ...span, to: Math.min(span.to, at) }))
  return { at, zone, selection, hosts, spans: spansByHost(spans, hosts.values()) }
}

/** The key that groups sums by their hour. */
export const HOUR_KEY: string = `first_time / ${HOUR}`

/** Adds up by the hour. The key of the hour comes first. */
export async function hoursBy<Keys extends (number | string | null)[]>(
  selection: Selection,
  keys: string[],
): Promise<[[number, ...Keys], Sum][]> {
  const rows = await sumsBy<[number, ...Keys]>(selection, [HOUR_KEY, ...keys], [], [HOUR])
  return rows.sort(([[a]], [[b]]) => a - b)
}

export async function crawlsOf({ selection, hosts }: Watch): Promise<Crawl[]> {
  const senderIds = [...selection.crawlers].filter(([, { id }]) => WATCHED.includes(id)).map(([senderId]) => senderId)
  const ofCrawlers = narrowed(selection, `${isAmong('sender_id', senderIds)} AND ${isAmong('host_id', hosts.keys())}`)
  const crawls = new Map<string, Crawl>()
  const keys = ['host_id', 'sender_id', 'kind', 'status', 'is_page', 'is_robots_txt']
  for (const [group, sum] of await hoursBy<[number, number, number, number, number, number]>(ofCrawlers, keys)) {
    const [, hostId, senderId, kind, status, isPage, isRobotsTxt] = group
    const key = `${hostId} ${senderId}`
    const claim = selection.crawlers.get(senderId) as Claim
    const crawl = crawls.get(key) ?? { claim, host: hosts.get(hostId), senderId, hostId, verified: [], unproved: [] }
    crawls.set(key, crawl)
    const { requests, firstTime: from = 0, lastTime: to = 0 } = sum
    crawl[kind === KINDS.verified ? 'verified' : 'unproved'].push({
      from,
      to,
      requests,
      status,
      isPage: isPage === 1,
      isRobotsTxt: isRobotsTxt === 1,
    })
  }
  return [...crawls.values()].filter(({ verified }) => verified.length > 0)
}

/** A crawl's verified requests in a time, but for robots.txt. The oldest come first, and are left out beyond `limit`. */
export async function requestsIn(
  { selection: { db } }: Watch,
  { hostId, senderId }: Crawl,
  since: number,
  until: number,
  limit: number,
): Promise<Request[]> {
  type Row = [
    time: number,
    status: number | null,
    isPage: number,
    pageId: number | null,
    target: string | null,
    wasServed: number,
  ]
  const rows = await db.rows<Row>(`SELECT time, status, is_page, page_id, ${TARGET},
      CASE WHEN is_served = 0 AND EXISTS (SELECT 1 FROM botvouch_requests WHERE url_id = t.url_id AND is_served = 1
        AND sender_id = t.sender_id AND kind = ${KINDS.verified} AND time < t.time AND ${IS_CLAIM} AND is_covered = 0) THEN 1 ELSE 0 END
    FROM (SELECT * FROM botvouch_requests WHERE host_id = ${hostId} AND sender_id = ${senderId} AND time >= ${since} AND time <= ${until}
      AND kind = ${KINDS.verified} AND is_covered = 0 AND is_robots_txt = 0 ORDER BY time DESC LIMIT ${limit}) AS t
    LEFT JOIN botvouch_urls ON id = url_id`)
  const requests = rows.map(([time, status, isPage, pageId, target, wasServed]) => ({
    from: time,
    to: time,
    requests: 1,
    status: status ?? 0,
    isPage: isPage === 1,
    isRobotsTxt: false,
    target: target ?? undefined,
    pageId,
    wasServed: wasServed === 1,
  }))
  // The order within one second is not stored. A redirect comes before its page, and an outage after the last good answer.
  const rank = ({ status }: Request): number => (isRedirect(status) ? 0 : isError(status) ? 2 : 1)
  return requests.sort((a, b) => a.from - b.from || rank(a) - rank(b))
}
