import { BufferRing } from './buffer-ring.ts'

/** Each block costs a round of messages between the threads. */
const BLOCK_BYTES = 4_000_000
/** The first blocks are small, since a worker can take one only once the earlier ones have shown the format. */
const FIRST_BLOCKS = { count: 10, bytes: BLOCK_BYTES / 10 }

/** In shared memory, so that a thread can read them without a copy. */
export const sharedBuffers = (count: number, bytes: number = BLOCK_BYTES): BufferRing =>
  new BufferRing(count, () => Buffer.from(new SharedArrayBuffer(bytes)))

/**
 * Cuts bytes into blocks, at places that do not depend on how the bytes arrive.
 * A block that already lies in shared memory is not copied, so the source must leave it alone for as long as it is held.
 */
export async function* blocksOf(source: AsyncIterable<Buffer>, buffers: BufferRing): AsyncGenerator<Buffer> {
  let unfinished: Buffer | undefined
  let size = 0
  let count = 0
  for await (const piece of source) {
    for (let at = 0; at < piece.length; ) {
      const wanted = count < FIRST_BLOCKS.count ? FIRST_BLOCKS.bytes : BLOCK_BYTES
      const part = piece.subarray(at, at + wanted - size)
      if (part.length < wanted || !(part.buffer instanceof SharedArrayBuffer)) {
        unfinished ??= buffers.next()
        // Into shared memory, copy() moves single bytes and is ten times slower.
        unfinished.fill(part, size, size + part.length)
      }
      at += part.length
      size += part.length
      if (size < wanted) continue
      yield unfinished?.subarray(0, size) ?? part
      unfinished = undefined
      size = 0
      count++
    }
  }
  if (unfinished) yield unfinished.subarray(0, size)
}
