import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { type Deadline, deadlineIn, type MaybePromise, timeLeft, within } from '../../core/src/shared/index.ts'
import type { ClaimedVerdict } from '../../core/src/verify/index.ts'
import type { FromLine } from './traffic.ts'

type Judged = JudgedRequest & FromLine
type Pending = Omit<Judged, 'verdict'> & { verdict: MaybePromise<ClaimedVerdict> }

/** The limits are in characters, and a request counts as this many besides its URL and its user agent. */
const REQUEST_COST = 1000
const MAX_WAITING = 20e6
const MAX_SET_ASIDE = 40e6
/** Reading stops no longer than this for one batch. Requests that still have no verdict are set aside. */
const PATIENCE_MS = 100

interface Batch {
  requests: Pending[]
  cost: number
  deadline: Deadline
}

/** Lets reading run ahead of DNS. Requests come out in the order of the logs, except those whose look-up is slow. */
export class Backlog {
  readonly #deliver: (request: Judged) => void
  readonly #open: Pending[] = []
  readonly #waiting: Batch[] = []
  readonly #setAside: Batch[] = []

  constructor(deliver: (request: Judged) => void) {
    this.#deliver = deliver
  }

  add(request: Pending): void {
    if (this.#open.length === 0 && this.#waiting.length === 0 && hasVerdict(request)) this.#deliver(request)
    else this.#open.push(settling(request))
  }

  /** Reading goes on after this. */
  async endBatch(): Promise<void> {
    if (this.#open.length > 0) this.#waiting.push(batchOf(this.#open.splice(0)))
    while (costOf(this.#waiting) > MAX_WAITING || isSettled(this.#waiting[0])) await this.#deliverOldest()
    while (costOf(this.#setAside) > MAX_SET_ASIDE || isSettled(this.#setAside[0]))
      await this.#deliverAll(this.#setAside.splice(0, 1))
  }

  async drain(): Promise<void> {
    await this.#deliverAll([...this.#setAside.splice(0), ...this.#waiting.splice(0), batchOf(this.#open.splice(0))])
  }

  async #deliverOldest(): Promise<void> {
    const { requests, deadline } = this.#waiting.shift() as Batch
    if (!requests.every(hasVerdict) && timeLeft(deadline) > 0) await within(timeLeft(deadline), settled(requests))
    requests.filter(hasVerdict).forEach(this.#deliver)
    const slow = requests.filter((pending) => !hasVerdict(pending))
    if (slow.length > 0) this.#setAside.push(batchOf(slow))
  }

  async #deliverAll(batches: Batch[]): Promise<void> {
    for (const { requests } of batches) for (const request of await settled(requests)) this.#deliver(request)
  }
}

const batchOf = (requests: Pending[]): Batch => ({
  requests,
  cost: requests.reduce((sum, { target = '', userAgent }) => sum + REQUEST_COST + target.length + userAgent.length, 0),
  deadline: deadlineIn(PATIENCE_MS),
})

const costOf = (batches: Batch[]): number => batches.reduce((sum, { cost }) => sum + cost, 0)
const hasVerdict = (pending: Pending): pending is Judged => !(pending.verdict instanceof Promise)
const isSettled = (batch: Batch | undefined): boolean => batch?.requests.every(hasVerdict) ?? false

/** The request takes its verdict as soon as that is known. */
function settling(pending: Pending): Pending {
  if (pending.verdict instanceof Promise) pending.verdict.then((verdict) => Object.assign(pending, { verdict }))
  return pending
}

async function settled(batch: Pending[]): Promise<Judged[]> {
  for (const pending of batch) if (!hasVerdict(pending)) pending.verdict = await pending.verdict
  return batch as Judged[]
}
