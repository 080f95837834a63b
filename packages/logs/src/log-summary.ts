import { type LineCounts, noLineCounts, SKIPPED_LINES_NAMED } from './line-counts.ts'
import type { LogOptions } from './log-reader.ts'

/** So that a large file of something else is refused quickly. */
const MAX_LINES_BEFORE_FIRST_ENTRY = 100_000
/** A --log-format that fits fewer lines than this share fits them by chance. */
const MIN_FITTING_SHARE = 0.1
const MIN_LINES_TO_TELL = 20

const DESCRIBE_IT = "Give the server's own format with --log-format, or name the keys or columns with --field"

/** Adds up what was read of one log, and refuses a log that can tell nothing about crawlers. */
export class LogSummary {
  readonly name: string
  readonly counts: LineCounts = noLineCounts()
  isCutShort = false
  readonly #options: LogOptions

  constructor(name: string, options: LogOptions) {
    this.name = name
    this.#options = options
  }

  /** The pieces must come in their order. */
  add(piece: LineCounts): void {
    const { counts } = this
    counts.skipped = Math.max(counts.skipped - piece.takenBack, 0)
    counts.firstSkipped = [
      ...counts.firstSkipped.slice(0, counts.skipped),
      ...piece.firstSkipped.map((line) => counts.lines + line),
    ].slice(0, SKIPPED_LINES_NAMED)
    for (const key of ['lines', 'read', 'skipped', 'withUserAgentField'] as const) counts[key] += piece[key]
    for (const format of piece.formats) if (!this.hasFormat(format)) counts.formats.push(format)
    for (const note of piece.notes) counts.notes.add(note)
    counts.longestUserAgent = Math.max(counts.longestUserAgent, piece.longestUserAgent)
    counts.appLog ??= piece.appLog
    if (counts.read === 0 && counts.skipped >= MAX_LINES_BEFORE_FIRST_ENTRY) throw this.#unknownFormat()
  }

  hasFormat({ name }: { name: string }): boolean {
    return this.counts.formats.some((format) => format.name === name)
  }

  /** For a log that has ended. */
  checkWhole(): void {
    const { read, skipped } = this.counts
    if (this.#options.template && read < skipped * MIN_FITTING_SHARE) throw this.#unknownFormat()
    this.checkSoFar(1)
  }

  /** For a log that goes on. Its first few lines do not condemn it. */
  checkSoFar(minLines: number = MIN_LINES_TO_TELL): void {
    const { read, skipped, withUserAgentField } = this.counts
    if (read === 0 && skipped >= minLines) throw this.#unknownFormat()
    if (read >= minLines && withUserAgentField === 0) throw this.noUserAgents()
  }

  noUserAgents(): Error {
    const fix = this.counts.formats.find((format) => format.userAgentFix)?.userAgentFix
    return new Error(
      `${this.name} holds no user agents, so it cannot show who claims to be a crawler. ${fix ?? 'Have the server log that header'}`,
    )
  }

  #unknownFormat(): Error {
    const { format, template, fields } = this.#options
    if (template) {
      return new Error(
        `--log-format does not fit ${this.name}, first at line ${this.counts.firstSkipped[0]}. Paste the format that this log was written with`,
      )
    }
    if (format) return new Error(`${this.name} is not in the ${format} format. Leave out --format to have it detected`)
    return fields?.unseenError() ?? new Error(`${this.name} is in no known access-log format. ${DESCRIBE_IT}`)
  }
}
