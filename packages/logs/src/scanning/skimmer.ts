import type { Unescaper } from '../escapes.ts'
import { hashOf } from '../seen-lines.ts'
import { toTime } from '../time.ts'
import { type TimeZone, UTC } from '../time-zone.ts'
import { answersFor, type Interests } from './answers.ts'
import { JsonMeanings } from './json-meanings.ts'
import type { LineShape } from './line-shape.ts'
import type { PackedLines } from './packed-lines.ts'
import { Scanner } from './scanner.ts'
import { TextList } from './text-list.ts'
import { teachText } from './text-steps.ts'

/** What a run needs to know, besides its bots' requests and the number of its visitors' lines. */
export interface SkimNeeds {
  /** Both ends belong to it. */
  period?: { since: number; until: number } | undefined
  host?: string | undefined
  addresses?: boolean
  /** Of the lines that are not skimmed. */
  rowHashes?: boolean
}

export interface SkimOptions extends SkimNeeds, Interests {
  zone?: TimeZone | undefined
  /** It is asked for each block, since a run compares only so many lines. */
  wantsHashes(): boolean
}

export interface Skimmed {
  /** It is valid until the next block is skimmed. */
  rest: PackedLines
  /** How many lines were skimmed, how many are of the host, and how many of the host and the period too. */
  lines: number
  ofHost: number
  inScope: number
  addresses: Set<string>
  /** Of the lines in scope. */
  hashes: number[]
}

/**
 * Runs the scanner over blocks of one shape. It counts the visitors' lines, and of the rest reads those that
 * are plain. No result depends on an earlier block, so any thread gives the same.
 */
export class Skimmer {
  readonly #options: SkimOptions
  readonly #scanner: Scanner
  readonly #texts = new TextList()
  #addresses = new Set<string>()
  #hashes: number[] = []

  constructor(shape: LineShape, unescaper: Unescaper, options: SkimOptions) {
    const {
      period: { since, until } = { since: -Infinity, until: Infinity },
      host,
      addresses = false,
      rowHashes = false,
    } = options
    const zone = shape.isUtc ? UTC : options.zone
    // W3C logs have a tab between the date and the time.
    const timeOf = (written: string): number => toTime(written.replace('\t', ' '), zone) ?? Number.NaN
    const answers = answersFor({ shape, interests: options, unescaper, texts: this.#texts, timeOf })
    let meanings: JsonMeanings
    const scanner: Scanner = new Scanner({
      answer(question, start, end) {
        const text = scanner.textAt(start, end)
        return answers[question]?.(text) ?? meanings.answer(question, text)
      },
      parseNumber: (start, end) => Number(scanner.textAt(start, end)),
      parseTime: (start, end) => timeOf(scanner.textAt(start, end)),
      timeOfEpoch: (epoch) => toTime(epoch) ?? Number.NaN,
      hashLine: (start, end) => hashOf(scanner.textAt(start, end).trimEnd()),
      addAddress: (place) => this.#addresses.add(this.#texts.all[place] as string),
      addHash: (hash) => this.#hashes.push(hash),
    })
    if ('keys' in shape) meanings = new JsonMeanings(scanner, shape)
    else teachText(scanner, shape)
    scanner.exports.setNeeds(scanner.literal(options.wantedParameter), since, until, !!host, addresses, rowHashes)
    this.#options = options
    this.#scanner = scanner
  }

  skim(block: Buffer): Skimmed {
    const scanner = this.#scanner
    const { skim, forgetTexts, firstRow, rowsEnd, lines, ofHost, inScope } = scanner.exports
    if (this.#texts.isFull) {
      this.#texts.startAnew()
      forgetTexts()
    }
    this.#addresses = new Set()
    this.#hashes = []
    // The parsers get the last whole line, since it shows the day on which the block ends.
    const length = block.subarray(0, Math.max(block.lastIndexOf('\n'), 0)).lastIndexOf('\n') + 1
    skim(scanner.load(block), length, block.length, this.#options.wantsHashes())
    return {
      rest: {
        rows: scanner.memory.subarray(firstRow.value, rowsEnd.value),
        texts: this.#texts.all,
      },
      lines: lines.value,
      ofHost: ofHost.value,
      inScope: inScope.value,
      addresses: this.#addresses,
      hashes: this.#hashes,
    }
  }
}
