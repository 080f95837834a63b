import { siteOf } from '../../core/src/gate/index.ts'
import type { LoggedRequest, Skimmed, SkimNeeds } from '../../logs/src/index.ts'
import { clip, plural } from '../../terminal/src/index.ts'
import type { Scope } from './scope.ts'

const HOSTS_NAMED = 5

/** Keeps a log's requests that are in a scope. */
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

  /** There is none for a scope that holds everything. */
  static for(scope: Scope): RequestFilter | undefined {
    return scope.since === -Infinity && scope.until === Infinity && !scope.host ? undefined : new RequestFilter(scope)
  }

  private constructor({ since, until, host }: Scope) {
    this.#since = since
    this.#until = until
    this.#host = host
    this.#timeFlag = since > -Infinity ? '--since or --last' : until < Infinity ? '--until' : undefined
  }

  keeps(request: LoggedRequest): boolean {
    this.#requests++
    const [isOfHost, isInPeriod] = [this.#isOfHost(request), this.#isInPeriod(request)]
    if (isOfHost && isInPeriod) this.#kept++
    return isOfHost && isInPeriod
  }

  /** What skimming must find in a line. */
  get skimNeeds(): SkimNeeds {
    return { period: this.#timeFlag ? { since: this.#since, until: this.#until } : undefined, host: this.#host }
  }

  addSkimmed({ lines, ofHost, inScope }: Skimmed): void {
    this.#requests += lines
    this.#ofHost += ofHost
    this.#kept += inScope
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
      this.#kept === 0 && 'No request lies in the period that was asked for.',
    ]
    return warnings.filter((warning) => warning !== false)
  }
}
