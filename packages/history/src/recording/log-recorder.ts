import type { Hash } from 'node:crypto'
import { statSync } from 'node:fs'
import {
  aboutMixedSites,
  EVERYTHING,
  type JudgingOptions,
  LogJudge,
  type LogRun,
  OpenLog,
  SiftPool,
  warningsAboutLog,
} from '../../../analysis/src/index.ts'
import { MINUTE } from '../../../core/src/shared/index.ts'
import { bytesOf, checkReadable, type LogPlace, nameOf } from '../../../files/src/index.ts'
import type { LogSummary, TimeZone } from '../../../logs/src/index.ts'
import { plural, warn } from '../../../terminal/src/index.ts'
import { DatabaseError } from '../database/database.ts'
import type { History } from '../history.ts'
import { type Checkpoint, Checkpoints } from './checkpoints.ts'
import { lineIds, visitHash } from './line-ids.ts'
import { LogFile } from './log-file.ts'
import { Recorder } from './recorder.ts'

/** The start of a file that is read again before the reading jumps on, since it shows the format. */
const SAMPLE_BYTES = 1e6

export interface Recorded {
  added: number
  known: number
}

/** Records logs. A line counts once, however often it is given. */
export class LogRecorder {
  readonly history: History
  readonly zone: TimeZone
  readonly recorder: Recorder
  readonly judge: LogJudge
  readonly logs: LogSummary[] = []
  /** Whether any log could not be read. */
  hasFailed = false
  readonly #run: LogRun
  /** Gives the id of each line that is being read. Without it, lines are read but not stored. */
  idOf: ((hash: number) => number) | undefined
  readonly #checkpoints: Checkpoints
  readonly #warnings: string[] = []
  readonly #pathsWithoutHost: string[] = []
  /** Claims that were not written, less those that were written twice. */
  #skippedClaims = 0

  constructor(history: History, judging: JudgingOptions, fingerprint: string, keepsTrying?: () => boolean) {
    this.history = history
    this.zone = judging.reading.zone
    this.#checkpoints = new Checkpoints(history, judging, fingerprint)
    this.recorder = new Recorder(history, judging.reading.zone, keepsTrying)
    this.judge = new LogJudge(judging, this.recorder)
    const pool = new SiftPool(judging, { scope: EVERYTHING, hashes: 'kept', arrivals: false })
    this.#run = {
      options: judging,
      pool,
      judge: this.judge,
      idOf: (hash) => this.idOf?.(hash),
      visitIdOf: (visit) => this.idOf?.(visitHash(visit)),
      onPiece: ({ recorded }) => this.recorder.addSpans(recorded),
    }
  }

  open({ path, site }: LogPlace): OpenLog {
    const log = new OpenLog(nameOf(path), site, this.#run)
    this.logs.push(log.summary)
    return log
  }

  get counts(): Recorded {
    const { added, claims } = this.recorder
    return { added, known: claims + this.#skippedClaims - added }
  }

  /** Throws if no record had a time. */
  warnings(): string[] {
    const { withoutTime, claims } = this.recorder
    const undated = `${plural(withoutTime, 'request')} with no time that can be read cannot be recorded. --field time=KEY names another key or column`
    if (withoutTime > 0 && claims + this.#skippedClaims === 0) throw new Error(undated)
    return [
      ...this.logs.flatMap(warningsAboutLog),
      ...this.#warnings,
      ...aboutMixedSites(this.#pathsWithoutHost),
      ...(withoutTime > 0 ? [`${undated}.`] : []),
    ]
  }

  /** A log that cannot be read is named, and does not stop the others. */
  async attempt(work: () => Promise<unknown>): Promise<boolean> {
    const opened = this.logs.length
    try {
      await work()
      return true
    } catch (error) {
      if (error instanceof DatabaseError) throw error
      warn((error as Error).message)
      this.hasFailed = true
      this.logs.splice(opened)
      return false
    }
  }

  async record(place: LogPlace): Promise<void> {
    const { path } = place
    checkReadable(place)
    if (path === '-' || !statSync(path).isFile()) {
      await this.#read(place, [[bytesOf(path), 0, lineIds()]], false)
      return
    }
    const file = new LogFile(place)
    try {
      await this.recordFile(file)
    } finally {
      file.close()
    }
  }

  async recordFile(file: LogFile): Promise<void> {
    const { size, mtimeMs } = file.stats()
    const isGrowing = !file.isCompressed() && Date.now() - mtimeMs < MINUTE
    const earlier = await this.recorder.patiently(() => this.#checkpoints.find(file, size))
    if (earlier?.length === size) {
      this.#skippedClaims += earlier.claims
      if (earlier.lacksHosts) this.#pathsWithoutHost.push(file.path)
      return
    }

    const claimsBefore = this.recorder.claims + this.#skippedClaims
    this.recorder.unsettled.clear()
    const resumed =
      earlier?.canResume && earlier.length > SAMPLE_BYTES && (await this.#resume(file, earlier, size, isGrowing))
    const hash = resumed ? earlier.hash : file.hashOf(0)
    const log = resumed || (await this.#readFrom(file, 0, size, hash, isGrowing))

    const hasPlainLines = log.canSkipLines && !file.isCompressed() && !file.bytes(0, 100).includes(0)
    const lineEnd = hasPlainLines ? file.lineEndBefore(size) : undefined
    const length = log.hasUnreadEnd ? lineEnd : size
    if (length === undefined) return
    const checkpoint = {
      length,
      claims: this.recorder.claims + this.#skippedClaims - claimsBefore,
      canResume: length === lineEnd,
      lacksHosts: log.lacksHosts,
      unsettled: [...new Set([...(resumed ? earlier.unsettled : []), ...this.recorder.unsettled])],
    }
    const digest = (length === size ? hash : file.hashOf(length)).digest('hex')
    await this.recorder.patiently(() => this.#checkpoints.save(file, checkpoint, digest))
  }

  /** Returns nothing if the whole file must be read after all. */
  async #resume(
    file: LogFile,
    earlier: Checkpoint & { hash: Hash },
    size: number,
    isGrowing: boolean,
  ): Promise<ReadLog | undefined> {
    const { known, claims } = this.recorder
    const log = await this.#readFrom(file, earlier.length, size, earlier.hash, isGrowing)
    if (this.recorder.known === known) {
      this.#skippedClaims += earlier.claims
      return log
    }
    // A known line may equal one before the checkpoint, and then counts again. Only the whole file tells.
    this.#skippedClaims -= this.recorder.claims - claims
    this.logs.pop()
    return undefined
  }

  #readFrom(file: LogFile, from: number, to: number, hash: Hash, isGrowing: boolean): Promise<ReadLog> {
    const sample: Part[] = from > 0 ? [[file.chunks(0, file.lineEndBefore(SAMPLE_BYTES) ?? 0), 0, undefined]] : []
    return this.#read(file, [...sample, [file.chunks(from, to, hash), to - from, lineIds()]], isGrowing)
  }

  async #read(place: LogPlace, parts: Part[], isGrowing: boolean): Promise<ReadLog> {
    const log = this.open(place)
    for (const [at, [bytes, size, idOf]] of parts.entries()) {
      if (at > 0) await log.catchUp()
      this.idOf = idOf
      await log.read(bytes, size)
    }
    const { name, isCutShort, counts } = log.summary
    // Half a line would be stored beside the whole one that a later run finds.
    const hasDroppedRest = (isGrowing || isCutShort) && log.dropUnfinished()
    await log.end()
    await this.judge.drain()
    await this.recorder.flush()
    if (hasDroppedRest && counts.read === 0)
      this.#warnings.push(`The last line of ${name} has no line end, so it waits until the file is a minute old.`)
    if (log.lacksHosts) this.#pathsWithoutHost.push(place.path)
    return { canSkipLines: log.canSkipLines, lacksHosts: log.lacksHosts, hasUnreadEnd: isCutShort || hasDroppedRest }
  }
}

interface ReadLog {
  canSkipLines: boolean
  lacksHosts: boolean
  hasUnreadEnd: boolean
}

type Part = [bytes: AsyncIterable<Buffer>, size: number, idOf: LogRecorder['idOf']]
