import { CombinedSurvey } from './combined/survey.ts'
import type { ParseContext } from './context.ts'
import { COMMENT, type LineParser, type LogEntry, type LoggedRequest, type RequestEntry } from './entry.ts'
import { createUnescaper } from './escapes.ts'
import { HaproxySurvey } from './haproxy/survey.ts'
import { type LineCounts, noLineCounts, SKIPPED_LINES_NAMED } from './line-counts.ts'
import { LogClock } from './log-clock.ts'
import { createParser } from './parser.ts'
import { RecordSplitter } from './record-splitter.ts'
import { FieldFlags } from './records/field-flags.ts'
import { PINO_HTTP } from './records/layouts.ts'
import { VISITS } from './records/visits.ts'
import type { Template } from './templates/template.ts'
import { type TimeZone, UTC } from './time-zone.ts'
import { Unwrapper } from './unwrapper.ts'

export interface LogOptions {
  /** The name of the only format to read. */
  format?: string | undefined
  /** From --log-format. */
  template?: Template | undefined
  fields?: FieldFlags | undefined
  encoding?: string | undefined
  zone?: TimeZone | undefined
}

interface LogListener {
  /** Gets the first requests of the log, before any of them is passed on. */
  onSample?(requests: LoggedRequest[]): void
  onRequest(entry: RequestEntry, text: string): void
}

/** The first lines are read twice: once to learn the log's columns, and once to count. */
const SAMPLE_LINES = 1000
const SAMPLE_LENGTH = 2_000_000
/** Also what is left of a JSON array between its objects, and of an API's object around that array. */
const BLANK_OR_COMMENT = /^(?:#|[\s[\],}]*(?:$|"(?:searchedLogStreams|next\w*Token|pagination|query|meta|links)"))/

type Line = [text: string | undefined, number: number]

/** Turns the text of one log into requests: it cuts records, takes off a container's wrapping, and parses each line. */
export class LogReader {
  #counts = noLineCounts()
  #linesBefore = 0
  #sample: Line[] | undefined = []
  #sampleLength = 0
  #hasLearned = false
  readonly #name: string
  readonly #onlyFormat: string | undefined
  readonly #clock: LogClock
  readonly #context: ParseContext
  readonly #listener: LogListener
  readonly #parse: LineParser
  /** The sample has a parser of its own, since parsers remember earlier lines. */
  readonly #parseSample: LineParser
  readonly #unwrapper: Unwrapper
  readonly #splitter: RecordSplitter

  constructor(name: string, options: LogOptions, listener: LogListener) {
    const { encoding, fields = new FieldFlags(), template, zone = UTC } = options
    this.#name = name
    this.#onlyFormat = options.format
    this.#listener = listener
    this.#clock = new LogClock(zone, () => this.#context.learn())
    this.#context = {
      unescaper: createUnescaper(encoding),
      zone: this.#clock,
      fields,
      survey: { isOpen: true, combined: new CombinedSurvey(), haproxy: new HaproxySurvey() },
      note: (text) => this.#counts.notes.add(text),
      learn: () => {
        this.#hasLearned = true
      },
    }
    this.#parse = createParser(this.#context, template)
    this.#parseSample = createParser(this.#context, template)
    this.#unwrapper = new Unwrapper(this.#context.unescaper, (text, line) => this.#takeLine(text, line))
    this.#splitter = new RecordSplitter((text, line) => this.#unwrapper.push(text, line))
  }

  push(text: string): void {
    this.#splitter.push(text)
  }

  end(): void {
    this.#splitter.end()
    this.#unwrapper.end()
    this.endSample()
  }

  /** Forgets a last record that has not ended, and returns whether there was one. */
  dropUnfinished(): boolean {
    const hadAny = !this.#isBetweenRecords
    this.#unwrapper.dropUnfinished()
    this.#splitter.dropUnfinished()
    return hadAny
  }

  /** What was found since the last call. */
  takeCounts(): LineCounts {
    const counts = { ...this.#counts, lines: this.#splitter.lines - this.#linesBefore }
    this.#counts = { ...noLineCounts(), appLog: counts.appLog }
    this.#linesBefore = this.#splitter.lines
    return counts
  }

  get hasSample(): boolean {
    return this.#sample === undefined
  }

  /**
   * Whether it will read the next line just as it would have when its sample ended. Until then, any reader that has
   * seen the same sample can read any part of the log. A new header or a row of several lines ends that.
   */
  get isUnchanged(): boolean {
    return this.hasSample && !this.#hasLearned && this.#isBetweenRecords && !this.#context.fields.hasUnseen
  }

  get #isBetweenRecords(): boolean {
    return this.#splitter.isBetweenRecords && this.#unwrapper.isBetweenRecords
  }

  /** Lets the lines so far decide how the log is read. */
  endSample(): void {
    const sample = this.#sample
    if (!sample?.length) return
    this.#sample = undefined
    const { survey } = this.#context
    const requests = sample.flatMap(([text]) => {
      const entry = isContent(text) ? this.#parseSample(text) : undefined
      return (entry !== COMMENT && entry?.request) || []
    })
    survey.isOpen = false
    this.#clock.rewind()
    const fault = survey.combined.fault()
    if (fault)
      throw new Error(`${this.#name} cannot be read safely: ${fault}. Give the server's own format with --log-format`)

    this.#listener.onSample?.(requests)
    for (const [at, [text, line]] of sample.entries()) {
      // Every reader learns the same from the sample. Only its last line can leave one in the middle of a row.
      if (at === sample.length - 1) this.#hasLearned = false
      this.#readLine(text, line)
    }
  }

  #takeLine(raw: string | undefined, line: number): void {
    const text = raw?.trimEnd()
    if (!this.#sample) {
      this.#readLine(text, line)
      return
    }
    this.#sampleLength += text?.length ?? 0
    if (this.#sample.push([text, line]) >= SAMPLE_LINES || this.#sampleLength >= SAMPLE_LENGTH) this.endSample()
  }

  #readLine(text: string | undefined, line: number): void {
    const entry = isContent(text) ? this.#parse(text) : undefined
    if (entry === COMMENT) return
    if (entry && (!this.#onlyFormat || entry.format.name === this.#onlyFormat)) {
      const { earlierLines } = entry
      if (earlierLines?.length) this.#takeBackSkipped(earlierLines.length)
      this.#takeEntry(entry, earlierLines?.length ? [...earlierLines, text].join('\n') : (text as string))
    } else if (text === undefined || !BLANK_OR_COMMENT.test(text)) {
      if (this.#counts.skipped++ < SKIPPED_LINES_NAMED) this.#counts.firstSkipped.push(line - this.#linesBefore)
    }
  }

  #takeBackSkipped(lines: number): void {
    const counts = this.#counts
    counts.takenBack += Math.max(lines - counts.skipped, 0)
    counts.skipped = Math.max(counts.skipped - lines, 0)
    counts.firstSkipped.splice(counts.skipped)
  }

  #takeEntry(entry: LogEntry, text: string): void {
    const counts = this.#counts
    const { format, userAgent, request } = entry
    counts.read++
    if (!counts.formats.includes(format)) counts.formats.push(format)
    if (!request) return
    if (format === VISITS || format === PINO_HTTP) {
      if (!counts.appLog) this.#context.learn()
      counts.appLog ??= format
      if (format !== counts.appLog) return
    }
    if (userAgent !== undefined) {
      counts.withUserAgentField++
      counts.longestUserAgent = Math.max(counts.longestUserAgent, userAgent.length)
    }
    this.#listener.onRequest(entry as RequestEntry, text)
  }
}

const isContent = (text: string | undefined): text is string =>
  !!text && (text[0] !== '#' || text.startsWith('#Fields:'))
