import { parseAddress } from '../../../core/src/shared/index.ts'
import { endsInAddress, looksLikeUserAgent } from '../fields.ts'

/** Lengths that people give a capture. */
const isUsualLimit = (length: number): boolean =>
  length === 15 || length % 16 === 0 || length % 10 === 0 || length % 64 === 63

const MAX_SHAPES = 1000
const MAX_VOTES = 1000

/** Which capture is which. HAProxy does not name them, so the lines of one frontend vote. */
export class CaptureColumns {
  userAgent: number | undefined
  forwardedFor: number | undefined
  /** No line of the survey had this shape, so the first lines that do have it vote instead. */
  readonly isLate: boolean
  readonly #votes: { userAgent: number; address: number; longest: number }[] = []
  #lines = 0

  constructor(isLate: boolean) {
    this.isLate = isLate
  }

  get isStillVoting(): boolean {
    return this.isLate || this.userAgent === undefined
  }

  vote(captures: string[]): void {
    if (this.#lines >= MAX_VOTES) return
    this.#lines++
    for (const [at, capture] of captures.entries()) {
      this.#votes[at] ??= { userAgent: 0, address: 0, longest: 0 }
      const votes = this.#votes[at]
      votes.userAgent += looksLikeUserAgent(capture) ? 1 : 0
      votes.address += endsInAddress(capture) ? 1 : 0
      votes.longest = Math.max(votes.longest, capture.length)
    }
    const most = this.#votes.reduce((max, { userAgent }) => Math.max(max, userAgent), 0)
    this.userAgent = most > 0 ? this.#votes.findIndex(({ userAgent }) => userAgent === most) : undefined
    // With two columns of addresses, one may be a header that visitors write.
    const lists = this.#votes.flatMap(({ address }, at) =>
      address > this.#lines / 2 && at !== this.userAgent ? at : [],
    )
    this.forwardedFor = lists.length === 1 ? lists[0] : undefined
  }

  /** A visitor can pad X-Forwarded-For until the entry that the proxy added is cut off. */
  mayBeCut(list: string): boolean {
    const entries = list.split(',')
    const isPadded = list !== list.trim() || !entries.every(parseAddress)
    const isLongest = list.length >= (this.#votes[this.forwardedFor as number]?.longest ?? 0)
    return isLongest && (isPadded || (entries.length > 1 && isUsualLimit(list.length)))
  }
}

export class HaproxySurvey {
  readonly #shapes = new Map<string, CaptureColumns>()

  columnsFor(frontend: string, captures: string[], isOpen: boolean): CaptureColumns {
    // A tilde only marks a request over TLS.
    const shape = `${captures.length} ${frontend.replace(/~$/, '')}`
    const columns = this.#shapes.get(shape) ?? new CaptureColumns(!isOpen)
    if (this.#shapes.size < MAX_SHAPES) this.#shapes.set(shape, columns)
    if (isOpen || columns.isStillVoting) columns.vote(captures)
    return columns
  }
}
