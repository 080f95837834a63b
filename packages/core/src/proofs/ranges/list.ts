import {
  type Address,
  DAY,
  type Deadline,
  deadlineIn,
  HOUR,
  isRecent,
  MINUTE,
  messageOf,
  type PrefixSet,
  timeLeft,
  type WaitUntil,
  type Warn,
  type Warning,
} from '../../shared/index.ts'
import { type ListCopy, nextCopy, wasDropped } from './copy.ts'
import { DOWNLOAD_TIMEOUT_MS } from './download.ts'

/** Some of a pool's addresses: a published list, or prefixes written in a definition. */
export interface AddressList {
  readonly url?: string
  readonly prefixes: PrefixSet | undefined
  verifies(address: Address): boolean
  /** Whether the address may be the pool's: the list holds it, however old the copy is, or dropped it lately. */
  mayHold(address: Address): boolean
  /** Recent enough that an address which is not in it may be called spoofed. */
  isFresh(): boolean
  /** Starts a download if the list is older than `maxAgeMs`. Returns the one under way, which never rejects. */
  refresh(maxAgeMs: number, waitUntil?: WaitUntil): Promise<void> | undefined
  /** A claim was checked against it, so from now on its age matters to the site's health. */
  noteUse?(): void
  /** Why it is out of date, if it is. */
  problem?(): Warning | undefined
}

export function writtenList(prefixes: PrefixSet): AddressList {
  const holds = (address: Address): boolean => prefixes.has(address)
  return { prefixes, verifies: holds, mayHold: holds, isFresh: () => true, refresh: () => undefined }
}

const LIFETIME = 90 * DAY
const STALE_AFTER = 7 * DAY
const CLOCK_SKEW = 5 * MINUTE
const FIRST_RETRY = MINUTE
const SLOWEST_RETRY = HOUR

export interface ListState {
  copy: ListCopy | undefined
  running?: { done: Promise<void>; deadline: Deadline } | undefined
  attemptedAt?: number
  failures: number
  wasUsed: boolean
  /** The warning about the last download, if that failed. */
  lastFailure?: string | undefined
}

export class PublishedList implements AddressList {
  readonly url: string
  readonly state: ListState
  readonly #download: (() => Promise<PrefixSet>) | undefined
  readonly #warn: Warn

  constructor(url: string, state: ListState, download: (() => Promise<PrefixSet>) | undefined, warn: Warn) {
    this.url = url
    this.state = state
    this.#download = download
    this.#warn = warn
  }

  get copy(): ListCopy | undefined {
    return this.state.copy
  }

  get prefixes(): PrefixSet | undefined {
    return this.copy?.prefixes
  }

  verifies(address: Address): boolean {
    if (!this.prefixes?.has(address)) return false
    if (this.#isYoungerThan(LIFETIME, DAY)) return true
    if (!this.#download) this.#warn('list-expired', this.#expiry(), { subject: this.url })
    return false
  }

  mayHold(address: Address): boolean {
    return this.copy !== undefined && (this.copy.prefixes.has(address) || wasDropped(this.copy, address))
  }

  isFresh(): boolean {
    return this.#isYoungerThan(HOUR)
  }

  refresh(maxAgeMs: number, waitUntil?: WaitUntil): Promise<void> | undefined {
    // The deadline is needed on Workers, where a download never ends if its request ends first.
    if (this.state.running && timeLeft(this.state.running.deadline) > 0) return this.state.running.done
    if (!this.#download || this.#isYoungerThan(maxAgeMs)) return undefined
    const retryDelay = Math.min(FIRST_RETRY * 2 ** (this.state.failures - 1), SLOWEST_RETRY)
    if (this.state.failures > 0 && isRecent(this.state.attemptedAt, retryDelay)) return undefined

    // A download counts as failed until it succeeds, in case it never ends.
    this.state.attemptedAt = Date.now()
    this.state.failures++
    const done = this.#replaceCopy(this.#download())
    this.state.running = { done, deadline: deadlineIn(DOWNLOAD_TIMEOUT_MS) }
    waitUntil?.(done)
    return done
  }

  problem(): Warning | undefined {
    if (this.state.lastFailure) return { code: 'list-failed', message: this.state.lastFailure }
    const hasExpired = !this.#download && this.copy && !this.#isYoungerThan(LIFETIME, DAY)
    if (hasExpired) return { code: 'list-expired', message: this.#expiry() }
    if (!this.state.wasUsed || this.#isYoungerThan(STALE_AFTER, DAY)) return undefined
    const message = `A request needed ${this.url}, but ${this.copy ? 'its copy is over 7 days old' : 'there is no copy of it'}, so impostors may pass and new addresses may not verify. Allow downloads, or write a new snapshot with "botvouch ranges".`
    return { code: 'list-stale', message }
  }

  noteUse(): void {
    this.state.wasUsed = true
  }

  #expiry(): string {
    return `The copy of ${this.url} is not from the last 90 days, so it verifies nobody. Write a new snapshot with "botvouch ranges".`
  }

  async #replaceCopy(download: Promise<PrefixSet>): Promise<void> {
    try {
      this.state.copy = nextCopy(this.copy, await download)
      this.state.failures = 0
      this.state.lastFailure = undefined
    } catch (cause) {
      const message = `Could not update ${this.url}: ${messageOf(cause)}. Any earlier copy stays in use. Allow outbound HTTPS to that host, or use a snapshot from "botvouch ranges".`
      this.state.lastFailure = message
      this.#warn('list-failed', message, { subject: this.url, cause })
    }
    this.state.running = undefined
  }

  /** A date further in the future than clocks differ says nothing about the copy's age. */
  #isYoungerThan(maxAgeMs: number, skewMs = CLOCK_SKEW): boolean {
    if (!this.copy) return false
    const age = Date.now() - this.copy.fetchedAt
    return age < maxAgeMs && age > -skewMs
  }
}
