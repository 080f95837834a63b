import { isError } from '../../../analysis/src/index.ts'

/** An answer other than the page itself: a redirect or an error. */
export interface Trouble {
  time: number
  status: number
  /** The owner's rules meant it. */
  isIntended: boolean
  /** When the page was next served, from this time on. */
  servedAt: number | null
}

export interface StatusChange {
  from: number
  to: number
  at: number
}

/** A time in which a URL gave only errors. */
export interface Spell {
  status: number
  since: number
  lastError: number
  until: number | undefined
  requests: number
}

/** What one crawler got for one URL. It takes the troubles in the order of time, and knows the pages between them. */
export class UrlTrack {
  lastChange: StatusChange | undefined
  readonly #onSpell: (spell: Spell) => void
  #status: number | undefined
  #servedAt: number | null
  #lastTime = -1
  #spell: Spell | undefined

  constructor(firstServedAt: number | null, onSpell: (spell: Spell) => void) {
    this.#servedAt = firstServedAt
    this.#onSpell = onSpell
  }

  add({ time, status, isIntended, servedAt }: Trouble): void {
    if (this.#servedAt !== null && this.#servedAt <= time) this.#answer(200, this.#servedAt)
    this.#servedAt = servedAt
    // Within one second, a redirect and the page that it leads to may come in either order, so the lower status wins.
    if (servedAt === time) return
    if (time > this.#lastTime) this.#answer(status, time)
    if (!isError(status) || isIntended) return
    this.#spell ??= { status, since: time, lastError: time, until: undefined, requests: 0 }
    Object.assign(this.#spell, { status, lastError: time, requests: this.#spell.requests + 1 })
  }

  end(): void {
    if (this.#servedAt !== null) this.#answer(200, this.#servedAt)
    if (this.#spell) this.#onSpell(this.#spell)
  }

  #answer(status: number, time: number): void {
    if (this.#status !== undefined && this.#status !== status)
      this.lastChange = { from: this.#status, to: status, at: time }
    this.#status = status
    this.#lastTime = time
    if (!this.#spell || isError(status)) return
    this.#onSpell({ ...this.#spell, until: time })
    this.#spell = undefined
  }
}
