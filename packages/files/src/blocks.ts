const NEWLINE = 10
const BLOCK_BYTES = 960_000

/** Buffers in shared memory, so that a thread can read them without a copy. Each is used again after `count` others. */
export class BlockBuffers {
  readonly #count: number
  readonly #buffers: Buffer[] = []

  constructor(count: number) {
    this.#count = count
  }

  next(): Buffer {
    const isAll = this.#buffers.length > this.#count
    const next = isAll ? (this.#buffers.shift() as Buffer) : Buffer.from(new SharedArrayBuffer(BLOCK_BYTES))
    this.#buffers.push(next)
    return next
  }
}

/** Cuts bytes into blocks, at a line's end where there is one. The cuts do not depend on how the bytes arrive. */
export async function* blocksOf(source: AsyncIterable<Buffer>, buffers: BlockBuffers): AsyncGenerator<Buffer> {
  let buffer = buffers.next()
  let size = 0

  function append(bytes: Buffer): number {
    const length = Math.min(bytes.length, BLOCK_BYTES - size)
    // Into shared memory, copy() moves single bytes and is ten times slower.
    if (length > 0) buffer.fill(bytes, size, size + length)
    size += length
    return length
  }

  for await (const piece of source) {
    for (let at = append(piece); size === BLOCK_BYTES; at += append(piece.subarray(at))) {
      const end = buffer.lastIndexOf(NEWLINE) + 1 || size
      yield buffer.subarray(0, end)
      const unfinished = buffer.subarray(end)
      buffer = buffers.next()
      size = 0
      append(unfinished)
    }
  }
  if (size > 0) yield buffer.subarray(0, size)
}
