import { builtInTable } from '../../../core/src/crawlers/index.ts'
import { fromVisit } from '../../../core/src/gate/index.ts'
import type { LogEntry } from '../entry.ts'
import type { LogFormat } from '../format.ts'
import { toTime } from '../time.ts'

export const VISITS: LogFormat = { name: 'visits' }

/** For botvouch's own `Visit`, by itself or under the key `visit`. */
export function visitEntry(json: Record<string, unknown>): LogEntry | undefined {
  const judged = fromVisit(json.verdict ? json : json.visit, builtInTable(), toTime)
  return judged && { format: VISITS, userAgent: judged.userAgent, judged, request: judged }
}
