import { bounded, isError, shownUrl } from '../../analysis/src/index.ts'
import { canonicalUrl, pathOf, queryOf, withoutOrigin } from '../../core/src/shared/index.ts'
import type { RowReader, StoredClaim } from './row-reader.ts'

export interface Change {
  url: string
  host?: string | undefined
  crawler: string
  from: number
  to: number
  /** When the new status was first seen. */
  at: string
}

interface Track {
  status: number
  /** The status before, and when it gave way. */
  from: number | undefined
  changedAt: number
  /** For a look further back: its first request in the period, if nothing earlier is known and that one failed. */
  first: { urlId: number; time: number } | undefined
}

const MAX_TRACKED = 250_000
const MAX_LOOK_BACKS = 2000
/** Among the last requests for a URL, the crawler's own is looked for. */
const LOOK_BACK_ROWS = 50

/** A 304 or a 206 says that the page is as it was. */
const plain = (status: number): number => (status === 304 || status === 206 ? 200 : status)

/** Finds the URLs whose status changed for a crawler. It takes requests in the order of time, from before the period too. */
export class Changes {
  isIncomplete = false
  readonly #since: number
  readonly #counts: (claim: StoredClaim) => boolean
  readonly #tracks = new Map<string, Track>()
  /** Those of the latest time. The history does not keep their order. */
  readonly #latest = new Map<string, StoredClaim>()
  #latestTime = 0

  constructor(since: number, counts: (claim: StoredClaim) => boolean) {
    this.#since = since
    this.#counts = counts
  }

  add(claim: StoredClaim): void {
    const { time, status, target, host = '', scheme = '' } = claim
    if (!status || target === undefined || !this.#counts(claim)) return
    if (time !== this.#latestTime) this.#settleLatest()
    this.#latestTime = time
    const key = `${claim.verdict.crawler.id}\n${scheme}\n${host}\n${canonicalUrl(bounded(withoutOrigin(target)))}`
    // A redirect and the page that it leads to may be one URL in the log.
    if (status < (this.#latest.get(key)?.status ?? Infinity)) this.#latest.set(key, claim)
  }

  #settleLatest(): void {
    for (const [key, { time, urlId, status: logged = 0 }] of this.#latest) {
      const status = plain(logged)
      const track = this.#tracks.get(key)
      if (track && track.status !== status) Object.assign(track, { from: track.status, changedAt: time, status })
      if (track) continue
      if (this.#tracks.size >= MAX_TRACKED) this.#forgetHealthy()
      const first = time >= this.#since && status !== 200 ? { urlId, time } : undefined
      this.#tracks.set(key, { status, from: undefined, changedAt: 0, first })
    }
    this.#latest.clear()
  }

  /** A URL that fails later is looked up in the history anyway. */
  #forgetHealthy(): void {
    for (const [key, { status, from }] of this.#tracks)
      if (status === 200 && from === undefined) this.#tracks.delete(key)
    for (const key of this.#tracks.keys()) {
      if (this.#tracks.size <= MAX_TRACKED / 2) break
      this.#tracks.delete(key)
      this.isIncomplete = true
    }
  }

  /** Those that began to fail come first, Googlebot's before others', and then the latest. */
  async rows(reader: RowReader): Promise<Change[]> {
    this.#settleLatest()
    const changes: Change[] = []
    let lookBacks = 0
    for (const [key, track] of this.#tracks) {
      const [crawler = '', , host = '', target = ''] = key.split('\n')
      if (track.first && track.from === undefined) {
        if (lookBacks++ < MAX_LOOK_BACKS) await this.#lookBack(reader, track, crawler)
        else this.isIncomplete = true
      }
      const { from, status: to, changedAt } = track
      if (from === undefined || from === to || changedAt < this.#since) continue
      const url = shownUrl(pathOf(target), queryOf(target))
      changes.push({ url, host: host || undefined, crawler, from, to, at: new Date(changedAt).toISOString() })
    }
    const urgency = ({ to, crawler }: Change): number => (isError(to) ? 1 + Number(crawler === 'googlebot') : 0)
    return changes.sort((a, b) => urgency(b) - urgency(a) || b.at.localeCompare(a.at))
  }

  async #lookBack(reader: RowReader, track: Track, crawler: string): Promise<void> {
    const { urlId, time } = track.first as NonNullable<Track['first']>
    const earlier = await reader.readBefore(urlId, time, LOOK_BACK_ROWS)
    const last = earlier.find((claim) => claim.verdict.crawler.id === crawler && claim.status && this.#counts(claim))
    if (last?.status) Object.assign(track, { from: plain(last.status), changedAt: time })
  }
}
