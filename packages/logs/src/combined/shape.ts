import type { LogFormat } from '../format.ts'
import type { Column, TextShape } from '../scanning/line-shape.ts'
import type { CombinedSurvey } from './survey.ts'

/** Of the variant that most of a log's first lines have. */
export function combinedShape(format: LogFormat, survey: CombinedSurvey): TextShape {
  const virtualHost: Column[] =
    survey.hasVirtualHosts && !survey.hasHostAfterClient ? [{ field: 'host', literal: ' ' }] : []
  const client: Column[] = survey.hasHostAfterClient
    ? [
        { field: 'ip', literal: ' ' },
        { field: 'host', literal: ' ' },
      ]
    : [{ field: 'ip', literal: ' - ' }]
  const end: Column[] = survey.hasOneMoreField
    ? [
        { field: 'userAgent', literal: '" "' },
        { field: survey.mayHaveForwardedFor ? 'forwardedFor' : undefined, literal: '"' },
      ]
    : [{ field: 'userAgent', literal: '"' }]
  const columns: Column[] = [
    ...virtualHost,
    ...client,
    { literal: ' [' },
    { field: 'time', hasGap: true, literal: '] "' },
    { field: 'requestLine', literal: '" ' },
    { field: 'status', literal: ' ' },
    { field: 'bytes', literal: ' "' },
    { field: 'referrer', literal: '" "' },
    ...end,
  ]
  return { format, gap: ' ', start: '', columns }
}
