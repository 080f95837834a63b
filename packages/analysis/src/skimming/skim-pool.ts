import type { Tinypool } from 'tinypool'
import { type MaybePromise, messageOf } from '../../../core/src/shared/index.ts'
import { builtFile } from '../../../files/src/index.ts'
import { type LineShape, type Skimmed, type Skimmer, skimBlock } from '../../../logs/src/index.ts'
import { warn } from '../../../terminal/src/index.ts'
import type { SkimSettings } from './visitor-skimmer.ts'
import type { SkimTask } from './worker.ts'

/** A smaller input would be read before a thread had started. */
const MIN_BYTES = 8e6
/** So that a thread has its next block at hand. */
const TASKS_PER_THREAD = 4

/** Skims blocks on worker threads, and on the main one while none of those is free. They end with the process. */
export class SkimPool {
  /** How many blocks keep every thread busy. */
  readonly maxAhead: number
  readonly #skimmer: Skimmer
  readonly #settings: SkimSettings
  readonly #threads: number
  #bytes = 0
  #starting: Promise<void> | undefined
  #pool: Tinypool | undefined
  #tasks = 0

  /** `skimmer` is the main thread's, and the workers make theirs from `settings`. */
  constructor(skimmer: Skimmer, settings: SkimSettings, threads: number) {
    this.#skimmer = skimmer
    this.#settings = settings
    this.#threads = threads
    this.maxAhead = (threads + 1) * TASKS_PER_THREAD
  }

  skim(block: Buffer, shape: LineShape): MaybePromise<Skimmed[]> {
    this.#bytes += block.length
    if (this.#bytes >= MIN_BYTES && this.#threads > 0)
      this.#starting ??= this.#start(shape).catch((error) => this.#giveUp(error))
    if (!this.#pool || this.#tasks >= this.#threads * TASKS_PER_THREAD) return skimBlock(this.#skimmer, block, shape)
    this.#tasks++
    return this.#pool
      .run({ block, shape } satisfies SkimTask)
      .catch((error) => {
        if (this.#pool) this.#giveUp(error)
        return skimBlock(this.#skimmer, block, shape)
      })
      .finally(() => this.#tasks--)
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
