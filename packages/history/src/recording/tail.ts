import type { Readable } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import type { OpenLog } from '../../../analysis/src/index.ts'
import { deadlineIn, SECOND, timeLeft } from '../../../core/src/shared/index.ts'
import { MAX_RECORD_BYTES } from '../../../logs/src/index.ts'
import { lineIds } from './line-ids.ts'
import type { LogFile } from './log-file.ts'
import type { LogRecorder } from './log-recorder.ts'

const MARK_BYTES = 2000
const NEWLINE = 10

/** Reads one file as it grows, whatever its name becomes. */
export class FileTail {
  readonly file: LogFile
  grewAt: number = Date.now()
  isRenamed = false
  readonly #log: OpenLog
  readonly #logs: LogRecorder
  #position = 0
  /** The bytes just before the position. If they change, the file was truncated. */
  #mark: Buffer = Buffer.alloc(0)
  #unfinished: Buffer = Buffer.alloc(0)
  #idOf = lineIds()

  constructor(file: LogFile, log: OpenLog, logs: LogRecorder) {
    this.file = file
    this.#log = log
    this.#logs = logs
  }

  /** If the file was truncated, it goes back to the start and says so. */
  rewindIfTruncated(): boolean {
    if (this.file.bytes(this.#position - this.#mark.length, this.#position).equals(this.#mark)) return false
    this.#position = 0
    this.#mark = this.#unfinished = Buffer.alloc(0)
    this.#idOf = lineIds()
    return true
  }

  /** Passes on whole lines only, since the file that follows it shares its log. */
  async readOn(): Promise<void> {
    for await (const chunk of this.file.chunks(this.#position, this.file.stats().size)) {
      this.#position += chunk.length
      this.#mark = Buffer.from(chunk.subarray(-MARK_BYTES))
      this.grewAt = Date.now()
      const bytes = Buffer.concat([this.#unfinished, chunk])
      let end = bytes.length > MAX_RECORD_BYTES ? bytes.length : bytes.lastIndexOf(NEWLINE) + 1
      // In UTF-16, a line's end has a second byte.
      if (end > 0 && bytes[end] === 0) end++
      this.#unfinished = bytes.subarray(end)
      this.#logs.idOf = this.#idOf
      await this.#log.push(bytes.subarray(0, end))
    }
    this.#logs.idOf = this.#idOf
    await this.#log.catchUp()
  }
}

/** Reads a pipe's lines as they come. */
export class PipeTail {
  hasEnded = false
  readonly #pipe: Readable
  readonly #log: OpenLog
  readonly #logs: LogRecorder
  readonly #idOf = lineIds()

  constructor(pipe: Readable, log: OpenLog, logs: LogRecorder) {
    this.#pipe = pipe.on('readable', () => {})
    this.#log = log
    this.#logs = logs
  }

  /** Returns whether more may be waiting. */
  async readOn(): Promise<boolean> {
    const deadline = deadlineIn(SECOND)
    this.#logs.idOf = this.#idOf
    let length = 0
    for (let bytes = this.#pipe.read(); bytes; bytes = timeLeft(deadline) > 0 && this.#pipe.read()) {
      length += bytes.length
      await this.#log.push(bytes)
    }
    await setImmediate()
    if (this.#pipe.errored) throw this.#pipe.errored
    this.hasEnded = this.#pipe.readableEnded
    await (this.hasEnded ? this.#log.end() : this.#log.catchUp())
    return length >= this.#pipe.readableHighWaterMark
  }
}
