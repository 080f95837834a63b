import type { ParseContext } from '../context.ts'
import type { LineParser, LoggedRequest } from '../entry.ts'
import { present } from '../fields.ts'
import type { LogFormat } from '../format.ts'
import type { Clock } from '../log-clock.ts'
import { requestFrom } from '../request.ts'
import { toTime } from '../time.ts'
import { templateMatcher } from './matcher.ts'
import type { Template } from './template.ts'

/** Reads the lines that one template describes. */
export function templateParser(format: LogFormat, template: Template, { unescaper, zone }: ParseContext): LineParser {
  const match = templateMatcher(template)
  const positions = new Map(template.variables.map(({ holds }, at) => [holds, at] as const).reverse())
  const hasHeaders = template.variables.some(({ holds }) => holds?.startsWith('header:'))
  const decode = (text: string): string => (template.escapesQuotes ? unescaper.backslashes(text) : text)

  function toRequest(values: string[]): LoggedRequest {
    const read = (name: string): string | undefined => {
      const position = positions.get(name)
      const value = position === undefined ? undefined : values[position]
      return value === undefined || name === 'referrer' ? value && decode(value) : present(decode(value))
    }
    const request = requestFrom(read, zone)
    request.time ??= positions.has('year') ? timeFromParts(read, zone) : undefined
    if (hasHeaders) request.header = (name) => read(`header:${name}`)
    return request
  }

  return (line) => {
    const values = match(line)
    const userAgent = values?.[positions.get('userAgent') as number]
    if (!values || userAgent === undefined) return undefined
    return { format, userAgent: decode(present(userAgent) ?? ''), request: toRequest(values) }
  }
}

/** For Apache's `%{FORMAT}t`. */
function timeFromParts(read: (name: string) => string | undefined, timeZone: Clock): number | undefined {
  const [year = '', month = '', day, hour = 0, minute = '00', second = '00', half = '', zone = ''] = [
    'year',
    'month',
    'day',
    'hour',
    'minute',
    'second',
    'half',
    'zone',
  ].map((name) => read(name)?.trim())
  const fullYear = year.padStart(4, '20')
  const date = /\d/.test(month) ? `${fullYear}-${month}-${day}` : `${day} ${month} ${fullYear}`
  return toTime(`${date} ${hour}:${minute}:${second}${half}${zone}`, timeZone)
}
