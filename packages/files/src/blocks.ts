const NEWLINE = 10
const BLOCK_BYTES = 960_000
/** The first blocks are small, since a worker can take one only once the earlier ones have shown the format. */
const FIRST_BLOCKS = { count: 10, bytes: 96_000 }

/** Buffers in shared memory, so that a thread can read them without a copy. */
export class BlockBuffers {
  readonly #count: number
  readonly #buffers: Buffer[] = []

  /** `held` is how many blocks the reader keeps while the next one is filled. */
  constructor(held: number) {
    // A block's unfinished line moves to another buffer.
    this.#count = Math.max(held, 1) + 1
  }

  next(): Buffer {
    const isAll = this.#buffers.length === this.#count
    const next = isAll ? (this.#buffers.shift() as Buffer) : Buffer.from(new SharedArrayBuffer(BLOCK_BYTES))
    this.#buffers.push(next)
    return next
  }
}

/** Cuts bytes into blocks, at a line's end where there is one. The cuts do not depend on how the bytes arrive. */
export async function* blocksOf(source: AsyncIterable<Buffer>, buffers: BlockBuffers): AsyncGenerator<Buffer> {
  let buffer = buffers.next()
  let size = 0
  let count = 0
  const limit = (): number => (count < FIRST_BLOCKS.count ? FIRST_BLOCKS.bytes : BLOCK_BYTES)

  function append(bytes: Buffer): number {
    const length = Math.min(bytes.length, limit() - size)
    // Into shared memory, copy() moves single bytes and is ten times slower.
    if (length > 0) buffer.fill(bytes, size, size + length)
    size += length
    return length
  }

  for await (const piece of source) {
    for (let at = append(piece); size === limit(); at += append(piece.subarray(at))) {
      const end = buffer.lastIndexOf(NEWLINE, size - 1) + 1 || size
      yield buffer.subarray(0, end)
      const unfinished = buffer.subarray(end, size)
      count++
      buffer = buffers.next()
      size = 0
      append(unfinished)
    }
  }
  if (size > 0) yield buffer.subarray(0, size)
}
