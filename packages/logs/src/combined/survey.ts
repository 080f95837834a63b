import { endsInAddress, looksLikeUserAgent, present } from '../fields.ts'
import type { Head } from './client.ts'

const QUOTED_FIELD = /(?:(?<![^ ])([\w-]{1,40})[=:])?"([^"\\]*(?:\\.[^"\\]*)*)"/g
const MAX_FIELDS = 20
const REFERRER_AND_USER_AGENT = 2
/** A backend's address, as in `$upstream_addr`. */
const PRIVATE_WITH_PORT = /^(?:10|127|172|192\.168)\.[\d.]+:\d+$/

/** The quoted fields in a part of a line, each with the name that stands before it. */
export const quotedFields = (text: string): { name: string | undefined; value: string }[] =>
  Array.from(text.slice(0, 20_000).matchAll(QUOTED_FIELD), ([, name, value]) => ({
    name,
    value: value as string,
  })).slice(0, MAX_FIELDS)

/** Many custom formats begin as the combined format does. The first lines of a log show whether it really is that. */
export class CombinedSurvey {
  #lines = 0
  #twoAddresses = 0
  #virtualHosts = 0
  readonly #userAgents: number[] = []
  /** Votes for and against the field after the user agent being X-Forwarded-For. */
  #forwardedFor = 0

  /** `rest` is the line after its status and size. */
  vote({ host, isAmbiguous }: Head, rest: string): void {
    const fields = quotedFields(rest)
    this.#lines++
    if (isAmbiguous) this.#twoAddresses++
    else if (host) this.#virtualHosts++
    for (const [at, { value }] of fields.entries())
      this.#userAgents[at] = (this.#userAgents[at] ?? 0) + Number(looksLikeUserAgent(value))
    const next = present(fields[REFERRER_AND_USER_AGENT]?.value)
    if (next) this.#forwardedFor += endsInAddress(next) && !PRIVATE_WITH_PORT.test(next) ? 1 : -1
  }

  /** Then an address before the client is a virtual host too, which a visitor asked for by its address. */
  get hasVirtualHosts(): boolean {
    return this.#virtualHosts > this.#lines / 2
  }

  get mayHaveForwardedFor(): boolean {
    return this.#forwardedFor >= 0
  }

  /** Why reading the log as combined would give a wrong report. */
  fault(): string | undefined {
    if (this.#twoAddresses > this.#lines / 2)
      return 'its lines begin with two addresses, and either may be a header that the visitor wrote'
    const [, expected = 0] = this.#userAgents
    return this.#userAgents.some((count) => count > 2 * expected)
      ? 'its user agent is not where the combined format has it'
      : undefined
  }
}
