/** Enough to reach the signature of a tar archive. */
export const HEAD_BYTES = 262

/** A source's first bytes, and the whole source again. A pipe may deliver them one at a time. */
export async function peek(source: AsyncIterable<Buffer>): Promise<[head: Buffer, bytes: AsyncIterable<Buffer>]> {
  const iterator = source[Symbol.asyncIterator]()
  let head: Buffer = Buffer.alloc(0)
  while (head.length < HEAD_BYTES) {
    const next = await iterator.next()
    if (next.done) break
    head = head.length === 0 && next.value.length >= HEAD_BYTES ? next.value : Buffer.concat([head, next.value])
  }
  async function* whole(): AsyncGenerator<Buffer> {
    yield head
    yield* { [Symbol.asyncIterator]: () => iterator }
  }
  return [head, whole()]
}
