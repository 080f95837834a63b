// CSV and TSV with a header.

import Papa from 'papaparse'
import type { ParseContext } from '../context.ts'
import { COMMENT, type LineParser } from '../entry.ts'
import { endsInAddress, looksLikeUserAgent } from '../fields.ts'
import type { LogFormat } from '../format.ts'
import { type Field, requestFrom } from '../request.ts'
import { UTC } from '../time-zone.ts'
import { NAME_THE_KEY } from './field-flags.ts'
import { INNER_KEYS, isInnerRequest } from './inner-requests.ts'
import { ENVELOPE_KEYS } from './json.ts'
import { namedEntry } from './named-entry.ts'
import { findKeys, plainKey } from './usual-keys.ts'

export const CSV: LogFormat = { name: 'csv', userAgentFix: NAME_THE_KEY }

const DELIMITERS = ['\t', ';', ',']
const MAX_HEADER_LENGTH = 10_000
/** A quoted cell may hold line ends. After this many, its row was more likely cut short. */
const MAX_LINES_IN_ROW = 20

const UNIT_FIELDS = new Map<string, Field>([
  ['ms', 'durationMs'],
  ['s', 'seconds'],
  ['sec', 'seconds'],
  ['µs', 'microseconds'],
  ['us', 'microseconds'],
])

const SMALL_UNITS: Field[] = ['durationMs', 'microseconds', 'nanoseconds']

const UNFINISHED = Symbol('unfinished')
type SplitRow = (text: string) => string[] | typeof UNFINISHED | undefined

function rowSplitter(delimiter: string): SplitRow {
  const parser = new Papa.Parser({ delimiter, newline: '\n' })
  return (text) => {
    const { data, errors } = parser.parse(text, 0, false) as Papa.ParseResult<string[]>
    if (errors.length === 0) return data[0]
    // A server that writes tabs quotes nothing, so a quote there is the visitor's.
    if (delimiter === '\t') return text.split(delimiter)
    return errors.every(({ code }) => code === 'MissingQuotes') ? UNFINISHED : undefined
  }
}

/** If the line is a table's header, returns the parser of its rows. `parseWrapped` reads a column that holds another log. */
export function tableParser(header: string, parseWrapped: LineParser, context: ParseContext): LineParser | undefined {
  const { fields } = context
  for (const delimiter of header.length > MAX_HEADER_LENGTH ? [] : DELIMITERS.filter((mark) => header.includes(mark))) {
    const split = rowSplitter(delimiter)
    const names = split(header)
    if (!Array.isArray(names)) continue
    const columns = new Map(names.map((name, at) => [plainKey(name), at] as const).reverse())
    const columnOf = (key: string | undefined): number | undefined => (key ? columns.get(plainKey(key)) : undefined)
    const usual = findKeys(names)
    const positions = new Map(Object.entries(usual).map(([field, key]) => [field, columnOf(key)]))
    const keys = { ...usual, ...fields.keys }

    const message = ENVELOPE_KEYS.map(columnOf).find((at) => at !== undefined)
    const hasUserAgent = columnOf(keys.userAgent) !== undefined
    const hasClient = (columnOf(keys.ip) ?? columnOf(keys.forwardedFor)) !== undefined
    if (message !== undefined && !(hasClient && hasUserAgent)) {
      return rowParser(header, split, names.length, context.learn, (cells) =>
        parseWrapped((cells[message] as string).trim()),
      )
    }
    if (!hasClient) continue
    const hasInnerMarks = INNER_KEYS.some((key) => columnOf(key) !== undefined)
    return rowParser(header, split, names.length, context.learn, (cells) => {
      const cellAt = (at: number | undefined): string | undefined => (at === undefined ? undefined : cells[at]?.trim())
      const cellNamed = (key: string): string | undefined => cellAt(columnOf(key))
      const readCell = fields.reader(cellNamed, (field) => cellAt(positions.get(field)))
      const read = (field: Field): unknown =>
        SMALL_UNITS.includes(field) ? withoutThousands(readCell(field), delimiter, context) : readCell(field)
      if (!isRequest(read)) {
        // A row of units may tell that of a duration.
        const unit = UNIT_FIELDS.get(
          String(read('duration'))
            .replace(/[()[\]]/g, '')
            .toLowerCase(),
        )
        if (unit) positions.set(unit, positions.get('duration'))
        context.learn()
        return COMMENT
      }
      return hasInnerMarks && isInnerRequest(cellNamed) ? { format: CSV } : namedEntry(CSV, keys, read, context)
    })
  }
  return undefined
}

/** In `1,250` or `1.250` the mark may group thousands or begin decimals. Only a file with commas leaves no doubt. */
function withoutThousands(cell: unknown, delimiter: string, { note }: ParseContext): unknown {
  const [text, mark] = /^[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*$/.exec(String(cell)) ?? []
  if (!text || (mark === '.' && delimiter !== ';')) return cell
  if (delimiter === ',') return text.replaceAll(',', '')
  note(
    `has durations such as 1${mark}250, which can be read in two ways, so those are left out. Save it with no mark between thousands.`,
  )
  return undefined
}

/** A spreadsheet's rows of totals and of units have no address, no user agent and no time. */
function isRequest(read: (field: Field) => unknown): boolean {
  const text = (field: Field): string => String(read(field) ?? '')
  return (
    endsInAddress(text('ip')) ||
    endsInAddress(text('forwardedFor')) ||
    looksLikeUserAgent(text('userAgent')) ||
    requestFrom(read, UTC).time !== undefined
  )
}

function rowParser(
  header: string,
  split: SplitRow,
  width: number,
  learn: () => void,
  toEntry: (cells: string[]) => ReturnType<LineParser>,
): LineParser {
  let unfinished: string[] = []

  function parse(line: string): ReturnType<LineParser> {
    const earlier = unfinished
    unfinished = []
    const cells = split([...earlier, line].join('\n'))
    if (cells === UNFINISHED && earlier.length < MAX_LINES_IN_ROW) {
      unfinished = [...earlier, line]
      learn()
      return undefined
    }
    if (Array.isArray(cells) && cells.every((cell) => cell.trim() === '')) return COMMENT
    // Empty cells at the end of a row of tabs were trimmed with the line. Extra cells are a visitor's delimiters.
    const fits = Array.isArray(cells) && (cells.length === width || (cells.length < width && line.includes('\t')))
    if (!fits) return earlier.length > 0 ? parse(line) : undefined
    const entry = toEntry(Array.from({ length: width }, (_, at) => cells[at] ?? ''))
    return entry && entry !== COMMENT ? { ...entry, earlierLines: earlier } : entry
  }
  // Files that were joined repeat the header.
  return (line) => (line === header ? COMMENT : parse(line))
}
