import { siteOf } from '../../../core/src/gate/index.ts'
import { present } from '../fields.ts'
import { hashOf } from '../seen-lines.ts'
import { fourOf, NEWLINE, nextStopOr, SLACK, standsAt } from './bytes.ts'
import { SLOT } from './line-shape.ts'
import { LinePacker, type PackedLines } from './packed-lines.ts'
import { QuickParser } from './quick-parser.ts'
import type { FieldMemo, ScannedLine } from './scanned-line.ts'
import { EXACT_FIT, type Fit, NO_FIT } from './scanner.ts'

/** What a run needs to know of its visitors' lines, besides their number. */
export interface SkimNeeds {
  /** Both ends belong to it. */
  period?: { since: number; until: number } | undefined
  host?: string | undefined
  addresses?: boolean
}

/** A line is skimmed if a visitor sent it, unless its referrer or its query is of interest. */
export interface SkimOptions extends SkimNeeds {
  isVisitor(userAgent: string): boolean
  /** It gets a referrer up to the end of its host. */
  wantsReferrer(origin: string): boolean
  /** A parameter's name with its `=`. */
  wantedParameter: string
  /** It is asked for each line, since a run compares only so many. */
  wantsHashes(): boolean
}

export interface Skimmed {
  rest: PackedLines
  /** How many lines were skimmed, how many are of the host, and how many of the host and the period too. */
  lines: number
  ofHost: number
  inScope: number
  addresses: Set<string>
  /** Of the lines in scope. */
  hashes: number[]
}

type Counts = Omit<Skimmed, 'rest'>

/** After so many lines in a row that do not fit, the parsers get the rest of the block. */
const MAX_MISFITS = 200
const EQUAL_SIGNS = fourOf(61)

/**
 * Counts the visitors' lines in a block. They are most of a log, and a few fields tell all that is needed of them.
 * Of the rest it reads those that are plain. No result depends on an earlier block, so any thread gives the same.
 */
export class Skimmer {
  readonly #options: SkimOptions
  readonly #parser: QuickParser
  readonly #line: ScannedLine
  readonly #packer = new LinePacker()
  readonly #isVisitor: FieldMemo<boolean>
  readonly #wantsReferrer: FieldMemo<boolean>
  readonly #siteOfHost: FieldMemo<string | undefined>
  readonly #siteOfUrl: FieldMemo<string | undefined>
  readonly #isForwarded: FieldMemo<boolean>
  readonly #parameter: Uint8Array

  constructor(line: ScannedLine, options: SkimOptions) {
    this.#options = options
    this.#parser = new QuickParser(line)
    this.#line = line
    this.#isVisitor = line.memo('userAgent', 32_768, (value) => options.isVisitor(present(value) ?? ''))
    this.#wantsReferrer = line.memo('referrer', 1024, options.wantsReferrer)
    this.#siteOfHost = line.memo('host', 4096, (value) => siteOf({ host: present(value) }))
    // A request line has its method first.
    this.#siteOfUrl = line.memo('path', 4096, (value) => siteOf({ target: value.replace(/^[A-Z]+ /, '') }))
    this.#isForwarded = line.memo('forwardedFor', 256, (value) => present(value) !== undefined)
    this.#parameter = Uint8Array.from(Buffer.from(options.wantedParameter))
  }

  /** The first and the last line are left to the parsers, since the block may begin or end in the middle of one. */
  skim(block: Buffer): Skimmed {
    const counts: Counts = { lines: 0, ofHost: 0, inScope: 0, addresses: new Set(), hashes: [] }
    const line = this.#line
    const packer = this.#packer
    const end = block.lastIndexOf(NEWLINE, Math.max(block.length - 1 - SLACK, 0)) + 1
    let start = block.indexOf(NEWLINE) + 1
    let skimmed = 0
    let misfits = 0
    line.open(block)
    packer.addRow(0, 0, start)
    for (; start < end; start = line.spans.lineEnd + 1) {
      const fit = line.scan(start)
      misfits = fit === NO_FIT ? misfits + 1 : 0
      if (misfits > MAX_MISFITS || (fit === NO_FIT && this.#changesColumns(start))) break
      if (fit !== NO_FIT && this.#isPlainVisit(start, fit) && this.#count(start, fit, counts)) {
        skimmed++
        continue
      }
      if (fit === EXACT_FIT) {
        packer.addRow(skimmed, start, line.spans.lineEnd + 1)
        this.#parser.readInto(packer)
      } else packer.addUnread(skimmed, start, line.spans.lineEnd + 1)
      skimmed = 0
    }
    packer.addUnread(skimmed, start, block.length)
    return { ...counts, rest: packer.take() }
  }

  #changesColumns(start: number): boolean {
    const { shape } = this.#line
    if (!('header' in shape)) return false
    const text = this.#textFrom(start)
    return text.includes('#Fields:') && text !== shape.header
  }

  #textFrom(start: number): string {
    return this.#line.bytes.toString('utf8', start, this.#line.spans.lineEnd).trimEnd()
  }

  #isPlainVisit(start: number, fit: Fit): boolean {
    const line = this.#line
    const { spans } = line
    if (line.text(SLOT.userAgent, this.#isVisitor) !== true) return false
    if (line.origin(SLOT.referrer, this.#wantsReferrer)) return false
    if (fit !== EXACT_FIT) return !this.#hasParameter(start, spans.lineEnd)
    if (spans.has(SLOT.requestLine)) return !this.#hasParameterIn(SLOT.requestLine)
    return !this.#hasParameterIn(SLOT.path) && !this.#hasParameterIn(SLOT.query)
  }

  #hasParameterIn(slot: number): boolean {
    const { spans } = this.#line
    return spans.has(slot) && this.#hasParameter(spans.starts[slot] as number, spans.ends[slot] as number)
  }

  #hasParameter(start: number, end: number): boolean {
    const { view } = this.#line
    const parameter = this.#parameter
    for (let at = nextStopOr(view, start, EQUAL_SIGNS); at < end; at = nextStopOr(view, at + 1, EQUAL_SIGNS)) {
      const nameAt = at + 1 - parameter.length
      if (nameAt >= start && standsAt(view, nameAt, parameter)) return true
    }
    return false
  }

  #site(fit: Fit): ReturnType<FieldMemo<string | undefined>['get']> {
    const line = this.#line
    if (line.spans.has(SLOT.host)) return line.text(SLOT.host, this.#siteOfHost)
    const slot = line.spans.has(SLOT.requestLine) ? SLOT.requestLine : SLOT.path
    return fit === EXACT_FIT ? line.origin(slot, this.#siteOfUrl) : undefined
  }

  /** Returns false, and counts nothing, if a field that the run needs is not plain to see. */
  #count(start: number, fit: Fit, counts: Counts): boolean {
    const { period, host, addresses } = this.#options
    const line = this.#line
    let isInPeriod = true
    let isOfHost = true
    if (period) {
      const time = line.time()
      if (time === undefined) return false
      isInPeriod = time >= period.since && time <= period.until
    }
    if (host) {
      const site = this.#site(fit)
      if (typeof site !== 'string') return false
      isOfHost = site === host
    }
    if (addresses) {
      const address =
        fit === EXACT_FIT && !line.text(SLOT.forwardedFor, this.#isForwarded) && this.#parser.peer()?.value
      if (!address) return false
      counts.addresses.add(address)
    }
    counts.lines++
    if (isOfHost) counts.ofHost++
    if (isOfHost && isInPeriod) {
      counts.inScope++
      if (this.#options.wantsHashes()) counts.hashes.push(hashOf(this.#textFrom(start)))
    }
    return true
  }
}
