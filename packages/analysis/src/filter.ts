import { DAY, show } from '../../core/src/shared/index.ts'
import { type LoggedRequest, siteOf, toTime } from '../../logs/src/index.ts'
import { clip, plural } from '../../terminal/src/index.ts'

export interface FilterFlags {
  since?: string | undefined
  until?: string | undefined
  host?: string | undefined
}

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|[+-]\d\d:?\d\d)?)?$/i
const HOSTS_NAMED = 5

/** --since, --until and --host. */
export class RequestFilter {
  readonly #since: number
  readonly #until: number
  readonly #host: string | undefined
  readonly #timeFlag: string | undefined
  readonly #otherHosts = new Set<string>()
  #requests = 0
  #withoutTime = 0
  #withoutHost = 0
  #ofHost = 0
  #kept = 0

  static from(flags: FilterFlags): RequestFilter | undefined {
    return (flags.since ?? flags.until ?? flags.host) === undefined ? undefined : new RequestFilter(flags)
  }

  private constructor({ since, until, host }: FilterFlags) {
    this.#since = since === undefined ? -Infinity : toBound('--since', since, 0)
    this.#until = until === undefined ? Infinity : toBound('--until', until, DAY - 1)
    if (this.#since > this.#until) throw new Error('--since is after --until')
    this.#timeFlag = since !== undefined ? '--since' : until !== undefined ? '--until' : undefined
    this.#host = siteOf({ host: host?.trim().replace(/^\w+:\/\/|\/$/g, '') })
    if (host !== undefined && !this.#host) throw new Error('--host needs the name of a site, such as example.com')
  }

  keeps(request: LoggedRequest): boolean {
    this.#requests++
    const [isOfHost, isInPeriod] = [this.#isOfHost(request), this.#isInPeriod(request)]
    if (isOfHost && isInPeriod) this.#kept++
    return isOfHost && isInPeriod
  }

  #isOfHost(request: LoggedRequest): boolean {
    if (this.#host === undefined) return true
    const site = siteOf(request)
    if (site === undefined) this.#withoutHost++
    else if (site === this.#host) this.#ofHost++
    else if (this.#otherHosts.size < HOSTS_NAMED) this.#otherHosts.add(clip(site, 100))
    return site === this.#host
  }

  #isInPeriod({ time }: LoggedRequest): boolean {
    if (this.#timeFlag === undefined) return true
    if (time === undefined) this.#withoutTime++
    return time !== undefined && time >= this.#since && time <= this.#until
  }

  /** Throws if a flag does not fit the logs. Otherwise it returns what the report must warn of. */
  finish(): string[] {
    const describe = 'If it has them, say where with --log-format or --field'
    if (this.#withoutTime === this.#requests)
      throw new Error(`${this.#timeFlag} does not fit: the log has no times that can be read. ${describe}`)
    if (this.#withoutHost === this.#requests)
      throw new Error(`--host does not fit: the log names no hosts. ${describe}`)
    if (this.#host !== undefined && this.#ofHost === 0) {
      throw new Error(`--host ${this.#host} is in no line. The log's hosts include ${[...this.#otherHosts].join(', ')}`)
    }
    const warnings = [
      this.#withoutTime > 0 && `${this.#timeFlag} left out ${plural(this.#withoutTime, 'request')} with no time.`,
      this.#withoutHost > 0 && `--host left out ${plural(this.#withoutHost, 'request')} with no host.`,
      this.#kept === 0 && 'No request lies in the period that --since and --until give.',
    ]
    return warnings.filter((warning) => warning !== false)
  }
}

/** `dayMs` is how far into its day a date without a time reaches. */
function toBound(flag: string, text: string, dayMs: number): number {
  const [, date, clock] = ISO.exec(text.trim()) ?? []
  const [time, midnight] = [toTime(text.trim()), toTime(date)]
  // JavaScript would read 30 February as a day in March.
  if (time !== undefined && midnight !== undefined && new Date(midnight).toISOString().startsWith(date as string)) {
    return clock ? time : time + dayMs
  }
  throw new Error(
    `${flag} cannot be ${show(text)}. Give a date such as 2026-12-01, or a time such as 2026-12-01T10:00:00Z`,
  )
}
