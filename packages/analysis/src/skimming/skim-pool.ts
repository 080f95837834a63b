import type { Tinypool } from 'tinypool'
import { messageOf } from '../../../core/src/shared/index.ts'
import { BlockBuffers, blocksOf, builtFile } from '../../../files/src/index.ts'
import type { Block, FastPath, LineShape, LogReader } from '../../../logs/src/index.ts'
import { warn } from '../../../terminal/src/index.ts'
import type { SkimSettings } from './settings.ts'
import type { SkimTask } from './worker.ts'

/** A smaller input would be read before a thread had started. */
const MIN_BYTES = 8e6
/** So that a thread has its next block at hand. */
const TASKS_PER_THREAD = 4

interface Queued extends Block {
  /** While a worker has it. */
  skimming?: Promise<void> | undefined
}

/** Has worker threads skim the blocks that the main one will read next. They end with the process. */
export class SkimPool {
  readonly #fastPath: FastPath
  readonly #settings: SkimSettings
  readonly #threads: number
  readonly #maxAhead: number
  readonly #buffers: BlockBuffers
  #bytes = 0
  #starting: Promise<void> | undefined
  #pool: Tinypool | undefined
  #tasks = 0

  /** `fastPath` is the main thread's, and the workers make theirs from `settings`. */
  constructor(fastPath: FastPath, settings: SkimSettings, threads: number) {
    this.#fastPath = fastPath
    this.#settings = settings
    this.#threads = threads
    this.#maxAhead = (threads + 1) * TASKS_PER_THREAD
    this.#buffers = new BlockBuffers(this.#maxAhead)
  }

  /** The blocks of one log at a time, in their order. Each is valid until the next is asked for. */
  async *blocksFor(log: LogReader, source: AsyncIterable<Buffer>): AsyncGenerator<Block> {
    const queue: Queued[] = []
    const oldest = async (): Promise<Block> => {
      await queue[0]?.skimming
      return queue.shift() as Block
    }
    for await (const bytes of blocksOf(source, this.#buffers)) {
      const block: Queued = { bytes }
      if (log.shape) this.#skim(block, log.shape)
      queue.push(block)
      while (queue.length >= this.#maxAhead || (queue[0] && !queue[0].skimming)) yield await oldest()
    }
    while (queue.length > 0) yield await oldest()
  }

  /** While no worker is free, the main thread does not wait for one. */
  #skim(block: Queued, shape: LineShape): void {
    this.#bytes += block.bytes.length
    if (this.#bytes >= MIN_BYTES && this.#threads > 0)
      this.#starting ??= this.#start(shape).catch((error) => this.#giveUp(error))
    if (!this.#pool || this.#tasks >= this.#threads * TASKS_PER_THREAD)
      block.ahead = { shape, skimmed: this.#fastPath.skim(block.bytes, shape) }
    else block.skimming = this.#skimIn(this.#pool, block, shape)
  }

  async #skimIn(pool: Tinypool, block: Queued, shape: LineShape): Promise<void> {
    this.#tasks++
    try {
      block.ahead = { shape, skimmed: await pool.run({ block: block.bytes, shape } satisfies SkimTask) }
    } catch (error) {
      if (this.#pool) this.#giveUp(error)
    }
    this.#tasks--
    block.skimming = undefined
  }

  async #start(shape: LineShape): Promise<void> {
    const { Tinypool } = await import('tinypool')
    const pool = new Tinypool({
      filename: builtFile('cli/skim-worker.mjs'),
      minThreads: this.#threads,
      maxThreads: this.#threads,
      concurrentTasksPerWorker: TASKS_PER_THREAD,
      workerData: this.#settings,
      execArgv: [],
    })
    // No block should wait for a thread to start.
    await pool.run({ block: new Uint8Array(), shape } satisfies SkimTask)
    this.#pool = pool
  }

  #giveUp(error: unknown): void {
    this.#pool = undefined
    warn(`A worker thread failed (${messageOf(error)}). The main thread reads alone, with the same result.`)
  }
}
