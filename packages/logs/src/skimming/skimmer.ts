import { siteName } from '../../../core/src/shared/index.ts'
import { createUnescaper, type Decoding } from '../escapes.ts'
import { present } from '../fields.ts'
import { remembering } from '../remember.ts'
import { hashOf } from '../seen-lines.ts'
import { toTime } from '../time.ts'
import { type TimeZone, UTC } from '../time-zone.ts'
import { type Hint, HintSearch } from './hint-search.ts'
import { fieldAt, type LineShape, type Place } from './line-shape.ts'

/** What a run needs to know of its visitors' lines, besides their number. */
export interface SkimNeeds {
  /** Both ends belong to it. */
  period?: { since: number; until: number } | undefined
  host?: string | undefined
  addresses?: boolean
  hashes?: boolean
}

export interface SkimOptions extends SkimNeeds {
  /** The line of a user agent that it accepts need not be parsed. */
  isVisitor(userAgent: string): boolean
  /** A line in which one of these matches is parsed, whatever its user agent. */
  hints?: Hint[]
  encoding?: string | undefined
  zone?: TimeZone
}

export interface Skimmed {
  /** The text with the visitors' lines left blank, so that the other lines keep their numbers. */
  rest: string
  /** How many those are, how many are of the host, and how many of the host and the period too. */
  lines: number
  ofHost: number
  inScope: number
  addresses: Set<string>
  /** Of the lines in scope. */
  hashes: number[]
}

const CARRIAGE_RETURN = 13
const OPENING_BRACE = 123
const CLOSING_BRACE = 125

/**
 * Takes the visitors' lines out of a text, and counts them. They are most of a log, and a few fields tell all that
 * is needed of them. A line in any doubt stays, to be parsed. No result depends on an earlier text.
 */
export class Skimmer {
  readonly #options: SkimOptions
  readonly #visitorTests = new Map<Decoding | undefined, (written: string) => boolean>()
  readonly #siteOf = remembering(siteName)

  constructor(options: SkimOptions) {
    this.#options = options
  }

  /** Whether a shape shows all that the run needs. */
  suits({ time, host, onlyAddress }: LineShape): boolean {
    const needs = this.#options
    return !((needs.period && !time) || (needs.host && !host) || (needs.addresses && !onlyAddress))
  }

  /** The first and the last line always stay, since the text may begin or end in the middle of one. */
  skim(text: string, shape: LineShape): Skimmed {
    const skimmed: Skimmed = { rest: text, lines: 0, ofHost: 0, inScope: 0, addresses: new Set(), hashes: [] }
    if (text.includes('\0') || shape.otherHeader?.test(text)) return skimmed
    const isVisitor = this.#visitorTest(shape.decoding)
    const hints = new HintSearch(this.#options.hints ?? [], text)
    const lastStart = text.lastIndexOf('\n', text.length - 2) + 1
    let rest = ''
    let copiedTo = 0
    let blanks = 0

    for (let end = text.indexOf('\n'), start = end + 1; start < lastStart; start = end + 1) {
      end = text.indexOf('\n', start)
      if (hints.next(start) < end) continue
      const line = text.slice(start, text.charCodeAt(end - 1) === CARRIAGE_RETURN ? end - 1 : end)
      const userAgent = fieldAt(line, shape.userAgent)
      if (userAgent === undefined || !isVisitor(userAgent) || !isWholeRequest(line, shape)) continue
      if (!this.#count(line, shape, skimmed)) continue
      if (start > copiedTo) {
        rest += '\n'.repeat(blanks) + text.slice(copiedTo, start)
        blanks = 0
      }
      blanks++
      copiedTo = end + 1
    }
    skimmed.rest = rest + '\n'.repeat(blanks) + text.slice(copiedTo)
    return skimmed
  }

  #visitorTest(decoding: Decoding | undefined): (written: string) => boolean {
    const known = this.#visitorTests.get(decoding)
    if (known) return known
    const { isVisitor, encoding } = this.#options
    const decode = decoding && createUnescaper(encoding)[decoding]
    const test = remembering((written) => !written.includes('\\') && isVisitor(decode ? decode(written) : written))
    this.#visitorTests.set(decoding, test)
    return test
  }

  /** Returns false, and counts nothing, if a field that the run needs is not plain to see. */
  #count(line: string, shape: LineShape, skimmed: Skimmed): boolean {
    const { period, host, addresses, hashes, zone } = this.#options
    let isInPeriod = true
    let isOfHost = true
    if (period) {
      const time = toTime(fieldAt(line, shape.time as Place), shape.isUtc ? UTC : zone)
      if (time === undefined) return false
      isInPeriod = time >= period.since && time <= period.until
    }
    if (host) {
      const site = this.#siteOf(present(fieldAt(line, shape.host as Place)) ?? '')
      if (!site) return false
      isOfHost = site === host
    }
    if (addresses) {
      const address = fieldAt(line, shape.onlyAddress as Place)
      if (!address) return false
      skimmed.addresses.add(address)
    }
    skimmed.lines++
    if (isOfHost) skimmed.ofHost++
    if (isOfHost && isInPeriod) {
      skimmed.inScope++
      if (hashes) skimmed.hashes.push(hashOf(line.trimEnd()))
    }
    return true
  }
}

function isWholeRequest(line: string, { isJson, requestMark, exception }: LineShape): boolean {
  if (isJson && (line.charCodeAt(0) !== OPENING_BRACE || line.charCodeAt(line.length - 1) !== CLOSING_BRACE))
    return false
  return (!requestMark || requestMark.test(line)) && !exception?.test(line)
}
