import { type Address, type Deadline, LATE, networkOf, timeLeft, within } from '../../shared/index.ts'

/** A larger burst overflows a DNS server's default UDP buffer. */
const MAX_RUNNING = 64
const MAX_WAITING = 1024
/** So that one network whose DNS never answers cannot stop all checking. */
const NETWORK_SHARE = 1 / 4

/** A look-up's place in the queue. */
export interface Ticket {
  network: string
  deadline: Deadline
}

/** Limits how many look-ups run at once, first come first served. */
export class LookUpQueue {
  readonly #entered: LimitedSet
  readonly #running: LimitedSet
  readonly #waiting = new Map<Ticket, () => void>()
  /** A batch passes no ticket over, so it goes on from the last. To start anew would step over every deleted entry. */
  #inOrder: IterableIterator<[Ticket, () => void]> | undefined

  /** In a batch no visitor waits, so any number may queue, from any network. */
  constructor({ batch = false }) {
    this.#inOrder = batch ? this.#waiting.entries() : undefined
    const share = batch ? 1 : NETWORK_SHARE
    this.#entered = new LimitedSet(batch ? Infinity : MAX_RUNNING + MAX_WAITING, share)
    this.#running = new LimitedSet(MAX_RUNNING, share)
  }

  /** Returns nothing if the queue is full. */
  enter(address: Address, deadline: Deadline): Ticket | undefined {
    // On Workers, a look-up never ends if its request ends first. The set is in order of age.
    for (const ticket of deadline < Infinity ? this.#entered.tickets : []) {
      if (timeLeft(ticket.deadline) > 0) break
      this.leave(ticket)
    }
    const ticket = { network: networkOf(address), deadline }
    return this.#entered.add(ticket) ? ticket : undefined
  }

  /** Resolves to whether the ticket's turn came before its deadline. */
  async turn(ticket: Ticket): Promise<boolean> {
    if (this.#running.add(ticket)) return true
    const started = new Promise<void>((start) => this.#waiting.set(ticket, start))
    return (await within(timeLeft(ticket.deadline), started)) !== LATE
  }

  leave(ticket: Ticket): void {
    this.#entered.delete(ticket)
    this.#waiting.delete(ticket)
    if (!this.#running.delete(ticket)) return
    for (const [next, start] of this.#inOrder ?? this.#waiting) {
      if (timeLeft(next.deadline) <= 0 || !this.#running.add(next)) continue
      this.#waiting.delete(next)
      start()
      return
    }
    this.#inOrder &&= this.#waiting.entries()
  }
}

/** Holds up to `size` tickets, of which one network may have only its share. */
class LimitedSet {
  readonly tickets = new Set<Ticket>()
  readonly #size: number
  readonly #sizePerNetwork: number
  readonly #counts = new Map<string, number>()

  constructor(size: number, share: number) {
    this.#size = size
    this.#sizePerNetwork = size * share
  }

  add(ticket: Ticket): boolean {
    const count = this.#counts.get(ticket.network) ?? 0
    if (this.tickets.size >= this.#size || count >= this.#sizePerNetwork) return false
    this.tickets.add(ticket)
    this.#counts.set(ticket.network, count + 1)
    return true
  }

  delete(ticket: Ticket): boolean {
    if (!this.tickets.delete(ticket)) return false
    const count = (this.#counts.get(ticket.network) as number) - 1
    if (count === 0) this.#counts.delete(ticket.network)
    else this.#counts.set(ticket.network, count)
    return true
  }
}
