import type { Tinypool } from 'tinypool'
import { isPending, type MaybePromise, messageOf } from '../../../core/src/shared/index.ts'
import { builtFile } from '../../../files/src/index.ts'
import { warn } from '../../../terminal/src/index.ts'
import type { JudgingOptions } from '../options.ts'
import { type SenderFinder, senderFinder } from '../senders.ts'
import { unpack } from './packing.ts'
import { type Piece, type PieceSifter, pieceSifter } from './piece-sifter.ts'
import { type Sifted, Sifter, type SiftNeeds } from './sifter.ts'
import type { PackedPiece, WorkerSettings } from './worker.ts'

/** With less input, a thread takes longer to start than it saves. */
const MIN_BYTES = 20e6
/** Each piece costs a round of messages between the threads. */
const PIECE_BYTES = 450_000
const MAX_HEAD_BYTES = 5e6
/** So that no thread waits for its next piece. */
const PIECES_PER_THREAD = 3

/** Shares the pieces of a large log between worker threads and the main one. The workers end with the process. */
export class SiftPool {
  readonly newSifter: (name: string, site: string | undefined) => Sifter
  readonly #settings: WorkerSettings
  readonly #senderOf: SenderFinder
  readonly #threads: number
  readonly #siftHere: PieceSifter
  #pool: Tinypool | undefined
  #hasFailed = false
  #running = 0
  #bytesRead = 0
  #logs = 0

  constructor({ reading, crawlers, guarded, threads }: JudgingOptions, needs: SiftNeeds) {
    this.#senderOf = senderFinder(crawlers, guarded)
    const { fields, zone, ...plain } = reading
    this.newSifter = (name, site) => new Sifter(name, site, reading, needs, this.#senderOf)
    this.#siftHere = pieceSifter((site) => this.newSifter('', site))
    this.#threads = threads
    this.#settings = {
      ...plain,
      fieldFlags: fields.flags,
      zoneName: zone.name,
      needs,
      rows: crawlers.table.rows,
      enabled: crawlers.enabled,
      guarded: guarded.enabled,
    }
  }

  /** Gives what `sifter` alone would give for the bytes, in the same order. There are at least `size` of them. */
  async *sift(sifter: Sifter, source: AsyncIterable<Buffer>, size: number): AsyncGenerator<Sifted> {
    const { reader, site } = sifter
    const logId = this.#logs++
    const queue: { bytes: Buffer; result: MaybePromise<Sifted | undefined> }[] = []
    /** The pieces up to the end of the reader's sample, for as long as others can be read by them alone. */
    let head: Buffer | undefined = reader.hasSample ? undefined : Buffer.alloc(0)

    async function oldest(): Promise<Sifted> {
      const { bytes, result } = queue.shift() as (typeof queue)[number]
      const sifted = head && (await result)
      // Once a piece has changed how the log is read, all that was read ahead is void.
      if (!sifted) head = undefined
      return sifted ?? sifter.sift(bytes)
    }

    await this.#startIfWorth(size)
    for await (const bytes of piecesOf(source)) {
      this.#bytesRead += bytes.length
      await this.#startIfWorth(0)
      if (head && !reader.hasSample) head = head.length < MAX_HEAD_BYTES ? inSharedMemory(head, bytes) : undefined
      if (!head || !this.#pool || !reader.isUnchanged) {
        while (queue.length > 0) yield await oldest()
        yield sifter.sift(bytes)
        continue
      }
      const waiting = { bytes, result: this.#siftAhead(this.#pool, { logId, site, head, bytes }) }
      if (isPending(waiting.result)) waiting.result.then((result) => Object.assign(waiting, { result }))
      queue.push(waiting)
      while (queue.length > 0 && (!isPending(queue[0]?.result) || queue.length > 2 * this.#threads * PIECES_PER_THREAD))
        yield await oldest()
    }
    while (queue.length > 0) yield await oldest()
  }

  /** While the workers have enough to do, the main thread takes the piece. */
  #siftAhead(pool: Tinypool, piece: Piece): MaybePromise<Sifted | undefined> {
    if (this.#hasFailed || this.#running >= this.#threads * PIECES_PER_THREAD) return this.#siftHere(piece)
    this.#running++
    return pool
      .run(piece)
      .then(
        (packed: PackedPiece) => packed && { ...packed, kept: unpack(packed.kept, this.#senderOf) },
        (error) => this.#giveUp(error),
      )
      .finally(() => this.#running--)
  }

  async #startIfWorth(bytesToCome: number): Promise<void> {
    if (this.#pool || this.#threads === 0 || this.#bytesRead + bytesToCome < MIN_BYTES) return
    const { Tinypool } = await import('tinypool')
    this.#pool = new Tinypool({
      filename: builtFile('cli/sift-worker.mjs'),
      minThreads: this.#threads,
      maxThreads: this.#threads,
      concurrentTasksPerWorker: PIECES_PER_THREAD,
      workerData: this.#settings,
      execArgv: [],
      // The default would keep 48 MB in each thread for garbage that dies with its piece.
      resourceLimits: { maxYoungGenerationSizeMb: 24 },
    }).on('error', (error) => this.#giveUp(error))
  }

  #giveUp(error: unknown): undefined {
    if (!this.#hasFailed)
      warn(`A worker thread failed (${messageOf(error)}). The main thread reads alone, with the same result.`)
    this.#hasFailed = true
  }
}

/** Gathers chunks into pieces that end with a line, where a chunk has a line end at all. */
async function* piecesOf(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let chunks: Buffer[] = []
  let size = 0
  for await (const chunk of source) {
    size += chunk.length
    if (size < PIECE_BYTES) {
      chunks.push(chunk)
      continue
    }
    const end = chunk.lastIndexOf('\n') + 1 || chunk.length
    yield Buffer.concat([...chunks, chunk.subarray(0, end)])
    chunks = [chunk.subarray(end)]
    size = 0
  }
  yield Buffer.concat(chunks)
}

/** So that no message copies it. */
function inSharedMemory(start: Buffer, more: Buffer): Buffer {
  const whole = Buffer.concat([start, more])
  return Buffer.from(new SharedArrayBuffer(whole.length)).fill(whole.length > 0 ? whole : 0)
}
