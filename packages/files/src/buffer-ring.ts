/** Buffers that are used in turn. Each is made when it is first needed. */
export class BufferRing {
  readonly #count: number
  readonly #make: () => Buffer
  readonly #buffers: Buffer[] = []

  constructor(count: number, make: () => Buffer) {
    this.#count = count
    this.#make = make
  }

  next(): Buffer {
    const next = this.#buffers.length === this.#count ? (this.#buffers.shift() as Buffer) : this.#make()
    this.#buffers.push(next)
    return next
  }
}
