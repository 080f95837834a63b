import { RecordedTime, SEES, type Span } from '../../../analysis/src/index.ts'

/** A stranger chooses the host of a request, so only this many new ones count in a minute. */
const MAX_HOSTS = 200
const MAX_OWN_HOSTS = 10_000

/** When an app was recording each of its hosts. A running app with no request is recording too. */
export class Presence {
  #recorded = new RecordedTime()
  /** The hosts that a verified crawler has asked for. */
  readonly #ownHosts = new Set<string | undefined>()
  /** The other hosts that were named since the last beat. */
  readonly #namedHosts = new Set<string | undefined>()

  /** `sees` is what the source of this request could see. */
  noteRequest(host: string | undefined, sees: number, time: number, isVerified: boolean): void {
    if (isVerified && this.#ownHosts.size < MAX_OWN_HOSTS) this.#ownHosts.add(host)
    if (isVerified || this.noteHost(host)) this.#recorded.add(host, sees | SEES.visits, time)
  }

  /** Returns whether the host counts. */
  noteHost(host: string | undefined): boolean {
    if (this.#ownHosts.has(host) || this.#namedHosts.has(host)) return true
    return this.#namedHosts.size < MAX_HOSTS && this.#namedHosts.add(host).has(host)
  }

  /** Says that the app is running now. */
  beat(sees: number): void {
    const now = Date.now()
    for (const host of [...this.#ownHosts, ...this.#namedHosts]) this.#recorded.add(host, sees | SEES.visits, now)
    if (this.#ownHosts.size === 0) this.#recorded.add(undefined, sees | SEES.idle, now)
  }

  /** Call it once a minute. */
  forgetNamedHosts(): void {
    this.#namedHosts.clear()
  }

  takeSpans(): Span[] {
    const spans = this.#recorded.spans()
    this.#recorded = new RecordedTime()
    return spans
  }

  /** For spans that could not be written. */
  giveBack(spans: Span[]): void {
    this.#recorded.addAll(spans)
  }
}
