import { setImmediate } from 'node:timers/promises'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { unpacked } from '../../files/src/index.ts'
import { LogSummary } from '../../logs/src/index.ts'
import type { LogJudge } from './log-judge.ts'
import { LoggedVerdicts } from './logged-verdicts.ts'
import type { JudgingOptions } from './options.ts'
import type { SiftPool } from './sifting/sift-pool.ts'
import type { Sifted, Sifter } from './sifting/sifter.ts'

/** What the logs of one run share. */
export interface LogRun {
  options: JudgingOptions
  pool: SiftPool
  judge: LogJudge
  /** Gets each piece before its requests are judged. */
  onPiece(piece: Sifted): void
  /** Gives a line its id, by its hash. A line that gets none is left out. */
  idOf(hash: number): number | undefined
  /** Gives an id to the visit that a line holds, so that the history can match it with the app's own record. */
  visitIdOf?(visit: JudgedRequest): number | undefined
}

/** One log on its way: its bytes are unzipped and sifted, and what is kept goes to the judge. */
export class OpenLog {
  readonly summary: LogSummary
  readonly #run: LogRun
  readonly #sifter: Sifter
  readonly #verdicts: LoggedVerdicts
  #hasHosts = false

  /** `site` is the host of the lines that name none. */
  constructor(name: string, site: string | undefined, run: LogRun) {
    const { reading, verifier, trust } = run.options
    this.summary = new LogSummary(name, reading)
    this.#run = run
    this.#sifter = run.pool.newSifter(name, site)
    this.#verdicts = new LoggedVerdicts(verifier, trust)
  }

  /** Whether its later lines can be read after its first ones alone, with none of those between. */
  get canSkipLines(): boolean {
    return this.#sifter.reader.isUnchanged
  }

  get lacksHosts(): boolean {
    return !this.#hasHosts && this.summary.counts.read > 0
  }

  /** The bytes may be gzipped. There are at least `size` of them. */
  async read(bytes: AsyncIterable<Buffer>, size: number): Promise<void> {
    const plain = unpacked(bytes, this.summary.name, () => Object.assign(this.summary, { isCutShort: true }))
    for await (const piece of this.#run.pool.sift(this.#sifter, plain, size)) await this.#take(piece)
  }

  push(bytes?: Buffer): Promise<void> {
    return this.#take(this.#sifter.sift(bytes))
  }

  /** For a log that goes on: judges the lines so far, and lets later ones get fresh verdicts. */
  async catchUp(): Promise<void> {
    this.#sifter.reader.endSample()
    await this.push()
    this.summary.checkSoFar()
    this.#verdicts.forget()
  }

  /** Forgets a last line that has not ended, and returns whether there was one. */
  dropUnfinished(): boolean {
    return this.#sifter.reader.dropUnfinished()
  }

  /** Throws if the log could tell nothing about crawlers. */
  async end(): Promise<void> {
    this.#sifter.reader.end()
    await this.push()
    this.summary.checkWhole()
  }

  async #take(piece: Sifted): Promise<void> {
    const run = this.#run
    this.summary.add(piece.lineCounts)
    if (piece.sample) this.#verdicts.learn(piece.sample)
    this.#hasHosts ||= piece.filterCounts.withoutHost < piece.filterCounts.requests
    run.onPiece(piece)
    for (const request of piece.kept) {
      const lineId = run.idOf(request.hash)
      const visitId = request.sender.kind === 'visit' ? run.visitIdOf?.(request.sender.visit) : undefined
      if (lineId !== undefined) run.judge.add(request, this.#verdicts, lineId, visitId)
    }
    await run.judge.keepUp()
    // The event loop needs a turn, so that the answers of DNS and of the workers arrive.
    await setImmediate()
  }
}
