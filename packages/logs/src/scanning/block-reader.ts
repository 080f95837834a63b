import { StringDecoder } from 'node:string_decoder'
import type { LogEntry } from '../entry.ts'
import type { RecordSplitter } from '../record-splitter.ts'
import type { FastPath } from './fast-path.ts'
import type { LineShape } from './line-shape.ts'
import { LineCursor } from './packed-lines.ts'
import type { Skimmed } from './skimmer.ts'

/** UTF-8, which may have been skimmed before its turn, by the shape that the log had then. */
export interface Block {
  bytes: Buffer
  ahead?: { shape: LineShape; skimmed: Skimmed } | undefined
}

/** The log that the blocks belong to. */
export interface BlockLog {
  /** That of its latest request. */
  shape(): LineShape | undefined
  /** `readRest` reads the other lines of `bytes`. */
  addSkimmed(skimmed: Skimmed, bytes: Buffer, readRest: () => void): void
  addEntry(entry: LogEntry, text: () => string): void
}

/** Without a shape the parsers get this much at a time, so that the fast path can take over soon. */
const PIECE_BYTES = 30_000

/** Reads each line of a block in the cheapest way that is sure: skimmed, quickly parsed, or as text by the parsers. */
export class BlockReader {
  readonly #log: BlockLog
  readonly #splitter: RecordSplitter
  readonly #fastPath: FastPath | undefined
  readonly #decoder = new StringDecoder()

  constructor(log: BlockLog, splitter: RecordSplitter, fastPath: FastPath | undefined) {
    this.#log = log
    this.#splitter = splitter
    this.#fastPath = fastPath
  }

  push({ bytes, ahead }: Block): void {
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      const shape = this.#log.shape()
      const rest = bytes.subarray(start)
      const skimmed =
        shape && (start === 0 && ahead?.shape === shape ? ahead.skimmed : this.#fastPath?.skim(rest, shape))
      if (skimmed) {
        this.#log.addSkimmed(skimmed, rest, () => this.#readRest(new LineCursor(skimmed.rest, shape.format), rest))
        return
      }
      end = bytes.indexOf('\n', start + PIECE_BYTES) + 1 || bytes.length
      this.#readAsText(bytes.subarray(start, end))
    }
  }

  end(): void {
    this.#splitter.push(this.#decoder.end())
  }

  #readRest(lines: LineCursor, bytes: Buffer): void {
    const text = (): string => bytes.toString('utf8', lines.start, lines.end).trimEnd()
    while (lines.next()) {
      this.#splitter.skipLines(lines.skimmedBefore)
      if (lines.userAgent === undefined || !this.#splitter.isBetweenRecords) {
        this.#readAsText(bytes.subarray(lines.start, lines.end))
        continue
      }
      this.#splitter.skipLines(1)
      this.#log.addEntry(lines, text)
    }
  }

  #readAsText(bytes: Buffer): void {
    this.#splitter.push(this.#decoder.write(bytes))
  }
}
