import { COMBINED, combinedParser } from './combined/parser.ts'
import type { ParseContext } from './context.ts'
import { COMMENT, type LineParser } from './entry.ts'
import { HAPROXY, haproxyParser } from './haproxy/parser.ts'
import { jsonParser, NGINX_JSON } from './records/json.ts'
import { JSON_LAYOUTS } from './records/layouts.ts'
import { LOGFMT, LTSV, logfmtParser, ltsvParser } from './records/pairs.ts'
import { CSV, tableParser } from './records/table.ts'
import { VISITS } from './records/visits.ts'
import { IIS, w3cParser } from './records/w3c.ts'
import { CUSTOM } from './templates/log-format.ts'
import { templateParser } from './templates/parser.ts'
import { STOCK_NAMES, stockParsers } from './templates/stock.ts'
import type { Template } from './templates/template.ts'

const FORMATS = [
  COMBINED,
  IIS,
  HAPROXY,
  NGINX_JSON,
  CSV,
  LTSV,
  LOGFMT,
  VISITS,
  ...JSON_LAYOUTS.map(({ format }) => format),
]

export const FORMAT_NAMES: string[] = [...new Set([...FORMATS.map(({ name }) => name), ...STOCK_NAMES])].sort()

/** Reads the lines of one file. Each line is detected by itself, since collectors mix formats. */
export function createParser(context: ParseContext, template: Template | undefined): LineParser {
  const parsers = template
    ? [templateParser(CUSTOM, template, context), envelopeParser(parseLine, context)]
    : [
        combinedParser(context),
        jsonParser(parseLine, context),
        w3cParser(context),
        ...stockParsers(context),
        haproxyParser(context),
        ltsvParser(context),
        logfmtParser(context),
      ]
  let usual = parsers[0] as LineParser
  let hasEntries = false
  let parseRow: LineParser | undefined

  function parseLine(line: string): ReturnType<LineParser> {
    const first = usual
    const entry = first(line)
    if (entry) return entry
    for (const parser of parsers) {
      const other = parser === first ? undefined : parser(line)
      if (!other) continue
      usual = parser
      context.learn()
      return other
    }
    return undefined
  }

  return (line) => {
    if (parseRow) return parseRow(line)
    const entry = parseLine(line)
    hasEntries ||= entry !== undefined
    // A header comes before every request, so no visitor's text can be taken for one.
    if (hasEntries) return entry
    parseRow = tableParser(line, parseLine, context)
    context.learn()
    return parseRow && COMMENT
  }
}

/** With --log-format, JSON is read only to find the lines that a collector wrapped in it. */
function envelopeParser(parseWrapped: LineParser, context: ParseContext): LineParser {
  const parseJson = jsonParser(parseWrapped, context)
  return (line) => {
    const entry = parseJson(line)
    return entry !== COMMENT && entry?.format === CUSTOM ? entry : undefined
  }
}
