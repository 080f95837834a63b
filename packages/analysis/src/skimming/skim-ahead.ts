import { andThen, isPending, type MaybePromise } from '../../../core/src/shared/index.ts'
import { blocksOf, chunksOf, type Decoder, decoderFor, isUtf8 } from '../../../files/src/index.ts'
import { type Chunk, type LogReader, skimmedChunks } from '../../../logs/src/index.ts'
import type { SkimPool } from './skim-pool.ts'

interface Queued {
  chunks: MaybePromise<Chunk[]>
}

/**
 * Gives the chunks of one block after another, for `log`, and has later blocks skimmed meanwhile.
 * Where they are cut depends only on the bytes, so no result depends on the threads.
 */
export async function* skimAhead(
  source: AsyncIterable<Buffer>,
  log: LogReader,
  pool: SkimPool,
): AsyncGenerator<Chunk[]> {
  const queue: Queued[] = []
  let decode: Decoder | undefined
  let canSkimBytes: boolean | undefined

  for await (const { bytes, hasWholeLines } of blocksOf(source, pool.maxAhead)) {
    decode ??= decoderFor(bytes, log.encoding)
    canSkimBytes ??= isUtf8(bytes, log.encoding)
    const { shape } = log
    queue.push(
      shape && canSkimBytes && hasWholeLines
        ? queued(andThen(pool.skim(bytes, shape), (results) => skimmedChunks(bytes, shape, results)))
        : { chunks: chunksOf(bytes).map(decode) },
    )
    while (queue.length >= pool.maxAhead || isReady(queue[0])) yield await (queue.shift() as Queued).chunks
  }
  for (const { chunks } of queue) yield await chunks
  if (decode) yield [decode()]
}

/** It takes its chunks as soon as they are known. */
function queued(chunks: Queued['chunks']): Queued {
  const block = { chunks }
  if (isPending(chunks)) chunks.then((known) => Object.assign(block, { chunks: known }))
  return block
}

const isReady = (block: Queued | undefined): boolean => block !== undefined && !isPending(block.chunks)
