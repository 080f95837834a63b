import { timeLeft } from '../time.ts'
import type { Inquiry } from './inquiry.ts'

/** Lets a fixed number of inquiries run at once, first come first served. */
export class Slots {
  readonly #size: number
  readonly #running = new Set<Inquiry>()
  readonly #waiting = new Map<Inquiry, (granted: boolean) => void>()

  constructor(size: number) {
    this.#size = size
  }

  /** Resolves to whether a slot came free in time. The slot is held until the inquiry closes. */
  take(inquiry: Inquiry): Promise<boolean> {
    return new Promise((resolve) => {
      this.#waiting.set(inquiry, resolve)
      inquiry.closed.then(() => {
        resolve(false)
        this.#waiting.delete(inquiry)
        this.#running.delete(inquiry)
        this.#admit()
      })
      this.#admit()
    })
  }

  #admit(): void {
    // By the clock too, since on Workers an inquiry that its request abandoned never closes.
    if (this.#running.size === this.#size) {
      for (const inquiry of this.#running) if (timeLeft(inquiry.deadline) <= 0) this.#running.delete(inquiry)
    }
    for (const [inquiry, resolve] of this.#waiting) {
      if (this.#running.size === this.#size) return
      this.#waiting.delete(inquiry)
      if (timeLeft(inquiry.deadline) <= 0) continue
      this.#running.add(inquiry)
      resolve(true)
    }
  }
}
