const NEWLINE = 10
const BLOCK_BYTES = 960_000
/** Just under the size at which V8 gives each string pages of its own. */
const CHUNK_BYTES = 120_000

export interface Block {
  /** They are in shared memory, so that a thread can read them without a copy. */
  bytes: Buffer
  /** It begins and ends with a line. */
  hasWholeLines: boolean
}

/** Cuts bytes into blocks, at a line's end where there is one. The last `valid` blocks stay as they are. */
export async function* blocksOf(source: AsyncIterable<Buffer>, valid: number): AsyncGenerator<Block> {
  const buffers: Buffer[] = []
  const nextBuffer = (): Buffer => {
    const next = buffers.length > valid ? (buffers.shift() as Buffer) : Buffer.from(new SharedArrayBuffer(BLOCK_BYTES))
    buffers.push(next)
    return next
  }
  let buffer = nextBuffer()
  let size = 0
  let startsLine = true
  for await (const piece of source) {
    for (let at = 0; at < piece.length; ) {
      const copied = piece.copy(buffer, size, at)
      at += copied
      size += copied
      if (size < BLOCK_BYTES) break
      const bytes = toLineEnd(buffer)
      const endsLine = bytes.at(-1) === NEWLINE
      yield { bytes, hasWholeLines: startsLine && endsLine }
      startsLine = endsLine
      const unfinished = buffer.subarray(bytes.length)
      buffer = nextBuffer()
      size = unfinished.copy(buffer)
    }
  }
  if (size > 0) yield { bytes: buffer.subarray(0, size), hasWholeLines: false }
}

/** Cuts a block into the pieces that are made into text, each at a line's end. */
export function chunksOf(block: Buffer): Buffer[] {
  const chunks = []
  for (let start = 0, end = 0; start < block.length; start = end) {
    end = block.indexOf(NEWLINE, start + CHUNK_BYTES) + 1 || block.length
    chunks.push(block.subarray(start, end))
  }
  return chunks
}

const toLineEnd = (bytes: Buffer): Buffer => bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1 || bytes.length)
