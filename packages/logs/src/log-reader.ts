import { CombinedSurvey } from './combined/survey.ts'
import type { ParseContext } from './context.ts'
import { COMMENT, type LineParser, type LogEntry, type LoggedRequest } from './entry.ts'
import { createUnescaper } from './escapes.ts'
import type { LogFormat } from './format.ts'
import { HaproxySurvey } from './haproxy/survey.ts'
import { LoggedDays } from './logged-days.ts'
import { createParser } from './parser.ts'
import { RecordSplitter } from './record-splitter.ts'
import { FieldFlags } from './records/field-flags.ts'
import { PINO_HTTP } from './records/layouts.ts'
import { VISITS } from './records/visits.ts'
import { type Block, type BlockLog, BlockReader } from './scanning/block-reader.ts'
import type { FastPath } from './scanning/fast-path.ts'
import type { LineShape } from './scanning/line-shape.ts'
import type { Skimmed } from './scanning/skimmer.ts'
import type { Template } from './templates/template.ts'
import { type TimeZone, UTC } from './time-zone.ts'
import { Unwrapper } from './unwrapper.ts'

export type RequestEntry = LogEntry & { request: () => LoggedRequest }

/** Gets a request and its text, and returns whether it counts. */
type OnRequest = (entry: RequestEntry, text: () => string) => boolean

export interface LogOptions {
  /** The name of the only format to read. */
  format?: string | undefined
  /** From --log-format. */
  template?: Template | undefined
  fields?: FieldFlags | undefined
  encoding?: string | undefined
  zone?: TimeZone | undefined
  /** With this, most visitors' requests are only counted, and not passed on. */
  fastPath?: FastPath | undefined
  /** Gets what was skimmed, and returns how many of those requests count. */
  onSkimmed?: (skimmed: Skimmed) => number
  /** Gets the first requests of the log, before any of them is passed on. */
  onSample?: (requests: LoggedRequest[]) => void
}

const SKIPPED_LINES_NAMED = 5
/** So that a large file of something else is refused quickly. */
const MAX_LINES_BEFORE_FIRST_ENTRY = 100_000
/** The first lines are read twice: once to learn the log's columns, and once to count. */
const SAMPLE_LINES = 1000
const SAMPLE_LENGTH = 2_000_000
/** A --log-format that fits fewer lines than this share fits them by chance. */
const MIN_FITTING_SHARE = 0.1
/** Also what is left of a JSON array between its objects, and of an API's object around that array. */
const BLANK_OR_COMMENT = /^(?:#|[\s[\],}]*(?:$|"(?:searchedLogStreams|next\w*Token|pagination|query|meta|links)"))/

const MIN_LINES_TO_TELL = 20
/** A later header may change their columns, a row may have several lines, or a line may repeat a request. */
const NEED_EARLIER_LINES = ['iis', 'cloudfront', 'csv', 'vercel']

const DESCRIBE_IT = "Give the server's own format with --log-format, or name the keys or columns with --field"

type Line = [text: string | undefined, number: number]

/** Reads one log, and counts what it could and could not understand. */
export class LogReader {
  readonly name: string
  readonly formats: Set<LogFormat> = new Set()
  readonly firstSkipped: number[] = []
  read = 0
  skipped = 0
  requests = 0
  /** Requests whose line has a field for the user agent, and the longest one seen. */
  withUserAgentField = 0
  longestUserAgent = 0
  isCutShort = false
  hasDroppedRest = false
  /** One app may log each request both ways. Only the kind that comes first is counted. */
  appLog: LogFormat | undefined
  readonly days: LoggedDays
  /** What it holds that cannot be read. Each completes a sentence that begins with its name. */
  readonly notes: Set<string> = new Set()
  /** That of its latest request. */
  shape: LineShape | undefined

  #lastFormat: LogFormat | undefined
  #sample: Line[] | undefined = []
  #sampleLength = 0
  /** The last record, before anything was taken off it. */
  #record: string | undefined
  readonly #options: LogOptions
  readonly #context: ParseContext
  readonly #onRequest: OnRequest
  readonly #parse: LineParser
  /** For lines that are read out of turn. It is a parser of its own, since parsers remember earlier lines. */
  readonly #peek: LineParser
  readonly #unwrapper: Unwrapper
  readonly #splitter: RecordSplitter
  readonly #blocks: BlockReader

  constructor(name: string, options: LogOptions, onRequest: OnRequest) {
    const { encoding, fields = new FieldFlags(), template, zone = UTC } = options
    const survey = { isOpen: true, combined: new CombinedSurvey(), haproxy: new HaproxySurvey() }
    this.name = name
    this.#options = options
    this.#onRequest = onRequest
    const note = (text: string): void => void this.notes.add(text)
    this.#context = { unescaper: createUnescaper(encoding), zone, note, fields, survey }
    this.#parse = createParser(this.#context, template)
    this.#peek = createParser(this.#context, template)
    this.days = new LoggedDays(zone, (line) => this.#peekAt(line)?.().time)
    this.#splitter = new RecordSplitter((text, line) => {
      this.#record = text
      this.#unwrapper.push(text, line)
    })
    this.#unwrapper = new Unwrapper(this.#context.unescaper, (text, line) => this.#takeLine(text, line))
    const log: BlockLog = {
      shape: () => this.shape,
      addSkimmed: (skimmed, bytes, readRest) => this.#addSkimmed(skimmed, bytes, readRest),
      addEntry: (entry, text) => this.#count(entry, text),
    }
    this.#blocks = new BlockReader(log, this.#splitter, options.fastPath)
  }

  push(block: Block): void {
    this.#blocks.push(block)
    if (this.read === 0 && this.skipped >= MAX_LINES_BEFORE_FIRST_ENTRY) throw this.#unknownFormat()
  }

  /** Throws if the log could tell nothing about crawlers. */
  end(): void {
    this.#blocks.end()
    this.#splitter.end()
    this.#unwrapper.end()
    this.endSample()
    this.days.catchUp()
    const fitsTooFew = this.#options.template && this.read < this.skipped * MIN_FITTING_SHARE
    if ((this.read === 0 && this.skipped > 0) || fitsTooFew) throw this.#unknownFormat()
    if (this.read > 0 && this.withUserAgentField === 0) throw this.noUserAgents()
  }

  /** For a log that goes on: passes on the lines so far. It throws as `end` does, once there are enough to tell. */
  catchUp(): void {
    if (this.#sample?.length) this.endSample()
    if (this.read === 0 && this.skipped >= MIN_LINES_TO_TELL) throw this.#unknownFormat()
    if (this.read >= MIN_LINES_TO_TELL && this.withUserAgentField === 0) throw this.noUserAgents()
  }

  /** Forgets a last record that has not ended. */
  dropUnfinished(): void {
    this.#unwrapper.dropUnfinished()
    this.hasDroppedRest = this.#splitter.dropUnfinished() || this.#unwrapper.hasSeenParts
  }

  /** Whether, after its first lines, each line can be read without those before it. */
  get isLineByLine(): boolean {
    return (
      !this.#splitter.hasSeenObjects &&
      !this.#unwrapper.hasSeenParts &&
      ![...this.formats].some(({ name }) => NEED_EARLIER_LINES.includes(name))
    )
  }

  noUserAgents(): Error {
    const fix =
      [...this.formats].find((format) => format.userAgentFix)?.userAgentFix ?? 'Have the server log that header'
    return new Error(`${this.name} holds no user agents, so it cannot show who claims to be a crawler. ${fix}`)
  }

  #unknownFormat(): Error {
    const { format, template, fields } = this.#options
    if (template) {
      return new Error(
        `--log-format does not fit ${this.name}, first at line ${this.firstSkipped[0]}. Paste the format that this log was written with`,
      )
    }
    if (format) return new Error(`${this.name} is not in the ${format} format. Leave out --format to have it detected`)
    return fields?.unseenError() ?? new Error(`${this.name} is in no known access-log format. ${DESCRIBE_IT}`)
  }

  #peekAt(text: string | undefined): (() => LoggedRequest) | undefined {
    const entry = isContent(text) ? this.#peek(text) : undefined
    return entry === COMMENT ? undefined : entry?.request
  }

  #addSkimmed(skimmed: Skimmed, bytes: Buffer, readRest: () => void): void {
    this.read += skimmed.lines
    this.requests += this.#options.onSkimmed?.(skimmed) ?? skimmed.inScope
    this.days.addSkimmed(() => bytes.toString(), readRest)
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

  /** The lines so far decide how the log is read. */
  endSample(): void {
    const sample = this.#sample
    if (!sample) return
    this.#sample = undefined
    const { survey } = this.#context
    const requests = sample.flatMap(([text]) => this.#peekAt(text) ?? [])
    survey.isOpen = false
    const fault = survey.combined.fault()
    if (fault)
      throw new Error(`${this.name} cannot be read safely: ${fault}. Give the server's own format with --log-format`)

    this.#options.onSample?.(requests.map((request) => request()))
    for (const [text, line] of sample) this.#readLine(text, line)
  }

  #readLine(text: string | undefined, line: number): void {
    const entry = isContent(text) ? this.#parse(text) : undefined
    if (entry === COMMENT) {
      this.shape = undefined
      return
    }
    const only = this.#options.format
    if (entry && (!only || entry.format.name === only)) {
      const { earlierLines } = entry
      if (earlierLines) this.#takeBackSkipped(earlierLines.length)
      const whole = earlierLines ? [...earlierLines, text].join('\n') : (text as string)
      // The fast path sees the records as they are, so it works only where nothing is wrapped around the lines.
      if (this.#count(entry, () => whole))
        this.shape = this.#record?.trimEnd().length === text?.length ? entry.shape : undefined
    } else if (text === undefined || !BLANK_OR_COMMENT.test(text)) {
      if (this.skipped++ < SKIPPED_LINES_NAMED) this.firstSkipped.push(line)
    }
  }

  #takeBackSkipped(lines: number): void {
    this.skipped = Math.max(0, this.skipped - lines)
    this.firstSkipped.splice(this.skipped)
  }

  /** Returns whether it is a request, in a log that has shown a user agent. */
  #count(entry: LogEntry, text: () => string): boolean {
    const { format, userAgent, request } = entry
    this.read++
    if (format !== this.#lastFormat) this.formats.add(format)
    this.#lastFormat = format
    if (!request) return false
    if (format === VISITS || format === PINO_HTTP) {
      this.appLog ??= format
      if (format !== this.appLog) return false
    }
    if (userAgent !== undefined) {
      this.withUserAgentField++
      this.longestUserAgent = Math.max(this.longestUserAgent, userAgent.length)
    }
    if (this.#onRequest(entry as RequestEntry, text)) this.requests++
    return this.longestUserAgent > 0
  }
}

const isContent = (text: string | undefined): text is string =>
  !!text && (text[0] !== '#' || text.startsWith('#Fields:'))
