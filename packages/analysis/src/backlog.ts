import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { type Deadline, deadlineIn, type MaybePromise, timeLeft, within } from '../../core/src/shared/index.ts'
import type { ClaimedVerdict } from '../../core/src/verify/index.ts'

export type Pending = Omit<JudgedRequest, 'verdict'> & {
  verdict: MaybePromise<ClaimedVerdict>
  /** Its look-up still reads long texts of its line, such as the logged headers. */
  holdsLine?: boolean
}

/** The limits are in characters, since a request keeps its whole chunk of the log in memory. */
const MAX_WAITING = 20e6
const MAX_SET_ASIDE = 40e6
/** What a request costs besides its chunk, or in place of it once its texts are copied. */
const REQUEST_COST = 1000
/** Reading stops no longer than this for one batch. Requests that still have no verdict are set aside. */
const PATIENCE_MS = 100

interface Batch {
  requests: Pending[]
  cost: number
}

/** Lets reading run ahead of DNS. Requests come out in the order of the logs, except those whose look-up is slow. */
export class Backlog {
  readonly #deliver: (request: JudgedRequest) => void
  readonly #open: Pending[] = []
  readonly #waiting: (Batch & { deadline: Deadline })[] = []
  readonly #setAside: Batch[] = []
  #waitingCost = 0
  #setAsideCost = 0

  constructor(deliver: (request: JudgedRequest) => void) {
    this.#deliver = deliver
  }

  add(request: Pending): void {
    if (this.#open.length === 0 && this.#waiting.length === 0 && hasVerdict(request)) this.#deliver(request)
    else this.#open.push(request)
  }

  /** Reading goes on after this. `chunkLength` is that of the text from which the latest requests were cut. */
  async endBatch(chunkLength: number): Promise<void> {
    const requests = this.#open.splice(0)
    if (requests.length === 0) return
    const cost = chunkLength + requests.length * REQUEST_COST
    this.#waiting.push({ requests: requests.map(settling), cost, deadline: deadlineIn(PATIENCE_MS) })
    this.#waitingCost += cost
    while (this.#waitingCost > MAX_WAITING || isSettled(this.#waiting[0])) await this.#deliverOldest()
    while (this.#setAsideCost > MAX_SET_ASIDE || isSettled(this.#setAside[0])) await this.#deliverSetAside()
  }

  async drain(): Promise<void> {
    for (const { requests } of [...this.#setAside.splice(0), ...this.#waiting.splice(0)]) {
      for (const request of await settled(requests)) this.#deliver(request)
    }
  }

  async #deliverOldest(): Promise<void> {
    const { requests, cost, deadline } = this.#waiting.shift() as Batch & { deadline: Deadline }
    this.#waitingCost -= cost
    if (!requests.every(hasVerdict) && timeLeft(deadline) > 0) await within(timeLeft(deadline), settled(requests))
    requests.filter(hasVerdict).forEach(this.#deliver)

    const slow = requests.filter((pending) => !hasVerdict(pending))
    if (slow.length === 0) return
    const batch = { requests: slow, cost: slow.every(detach) ? slow.length * REQUEST_COST : cost }
    this.#setAside.push(batch)
    this.#setAsideCost += batch.cost
  }

  async #deliverSetAside(): Promise<void> {
    const { requests, cost } = this.#setAside.shift() as Batch
    this.#setAsideCost -= cost
    for (const request of await settled(requests)) this.#deliver(request)
  }
}

const hasVerdict = (pending: Pending): pending is JudgedRequest => !(pending.verdict instanceof Promise)
const isSettled = (batch: Batch | undefined): boolean => batch?.requests.every(hasVerdict) ?? false

/** Makes the request take its verdict as soon as that is known. */
function settling(pending: Pending): Pending {
  if (pending.verdict instanceof Promise) pending.verdict.then((verdict) => Object.assign(pending, { verdict }))
  return pending
}

async function settled(batch: Pending[]): Promise<JudgedRequest[]> {
  for (const pending of batch) if (!hasVerdict(pending)) pending.verdict = await pending.verdict
  return batch as JudgedRequest[]
}

/** Replaces a small request's texts with copies. Returns whether it then no longer keeps its chunk in memory. */
function detach(pending: Pending): boolean {
  const { method, scheme, target, host, userAgent, holdsLine } = pending
  if (holdsLine || [userAgent, method, target, host].join('').length > REQUEST_COST / 2) return false
  Object.assign(pending, structuredClone({ method, scheme, target, host, userAgent }))
  return true
}
