import type { Tinypool } from 'tinypool'
import { messageOf } from '../../../core/src/shared/index.ts'
import { type BufferRing, blocksOf, builtFile, sharedBuffers } from '../../../files/src/index.ts'
import { type Block, type LineShape, type LogReader, MAX_ROWS_BYTES } from '../../../logs/src/index.ts'
import { warn } from '../../../terminal/src/index.ts'
import type { SkimSettings } from './settings.ts'
import { textReceiver } from './text-sharing.ts'
import type { SkimResult, SkimTask } from './worker.ts'

/** With less input, a thread takes longer to start than it saves. */
const MIN_BYTES = 30e6
/** So that no thread waits for its next block. */
const BLOCKS_PER_THREAD = 3

/** Has worker threads skim the blocks that the main one will read next. They end with the process. */
export class SkimPool {
  /** For the reading of files. They last while their blocks wait for a thread. */
  readonly readBuffers: BufferRing
  readonly #settings: SkimSettings
  readonly #threads: number
  readonly #buffers: BufferRing
  readonly #rowBuffers: BufferRing
  readonly #wholeTexts = textReceiver()
  #bytesRead = 0
  #pool: Tinypool | undefined
  #hasFailed = false

  constructor(settings: SkimSettings, threads: number) {
    this.#settings = settings
    // A worker is built without the tables of other encodings.
    this.#threads = (settings.encoding ?? 'utf-8') === 'utf-8' ? threads : 0
    const held = this.#threads * BLOCKS_PER_THREAD + 1
    this.#buffers = sharedBuffers(held)
    this.#rowBuffers = sharedBuffers(held, MAX_ROWS_BYTES)
    this.readBuffers = sharedBuffers(held + 1)
  }

  /** Starts the threads if the input is large enough with this much still to come. */
  async expect(bytes: number): Promise<void> {
    if (this.#pool || this.#hasFailed || this.#threads === 0 || this.#bytesRead + bytes < MIN_BYTES) return
    await this.#start().catch((error) => this.#giveUp(error))
  }

  /** The blocks of one log at a time, in their order. Each is valid until the next is asked for. */
  async *blocksFor(log: LogReader, source: AsyncIterable<Buffer>): AsyncGenerator<Block> {
    const queue: Promise<Block>[] = []
    for await (const bytes of blocksOf(source, this.#buffers)) {
      this.#bytesRead += bytes.length
      await this.expect(0)
      const skimming = this.#pool && !this.#hasFailed && log.shape && this.#skim(this.#pool, bytes, log.shape)
      queue.push(skimming || Promise.resolve({ bytes }))
      const ahead = skimming ? this.#threads * BLOCKS_PER_THREAD : 0
      while (queue.length > ahead) yield await (queue.shift() as Promise<Block>)
    }
    yield* queue
  }

  async #skim(pool: Tinypool, bytes: Buffer, shape: LineShape): Promise<Block> {
    const rows = this.#rowBuffers.next()
    const task: SkimTask = { block: bytes, rows, shape, hashes: this.#settings.hashes }
    try {
      const { rowsLength, texts, ...counts }: SkimResult = await pool.run(task)
      const rest = { rows: rows.subarray(0, rowsLength), texts: this.#wholeTexts(texts) }
      return { bytes, ahead: { shape, skimmed: { ...counts, rest } } }
    } catch (error) {
      this.#giveUp(error)
      return { bytes }
    }
  }

  async #start(): Promise<void> {
    const { Tinypool } = await import('tinypool')
    this.#pool = new Tinypool({
      filename: builtFile('cli/skim-worker.mjs'),
      minThreads: this.#threads,
      maxThreads: this.#threads,
      concurrentTasksPerWorker: BLOCKS_PER_THREAD + 1,
      workerData: this.#settings,
      execArgv: [],
      // A worker makes little garbage, and the default would keep 48 MB for it.
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    }).on('error', (error) => this.#giveUp(error))
  }

  #giveUp(error: unknown): void {
    if (!this.#hasFailed)
      warn(`A worker thread failed (${messageOf(error)}). The main thread reads alone, with the same result.`)
    this.#hasFailed = true
  }
}
