import { type JudgedRequest, siteOf } from '../../core/src/gate/index.ts'
import { roundedMs } from '../../terminal/src/index.ts'
import { type Columns, type CsvCell, cellsOf, isoTime, toCsv } from './csv.ts'

const COLUMNS: Columns<JudgedRequest> = {
  time: ({ time }) => isoTime(time),
  ip: ({ verdict }) => verdict.ip,
  crawler: ({ verdict }) => verdict.crawler.id,
  operator: ({ verdict }) => verdict.crawler.operator,
  device: ({ verdict }) => verdict.crawler.device,
  verdict: ({ verdict }) => verdict.status,
  reason: ({ verdict }) => (verdict.status === 'verified' ? verdict.via : verdict.reason),
  hostname: ({ verdict }) => (verdict.status === 'unverifiable' ? undefined : verdict.hostname),
  method: (request) => request.method,
  path: (request) => request.target,
  status_code: (request) => request.status,
  bytes: (request) => request.bytes,
  user_agent: ({ userAgent }) => userAgent,
  host: (request) => siteOf(request),
  duration_ms: (request) => roundedMs(request.durationMs),
}

const PIECE_LENGTH = 100_000

/** Writes a row for each claim. Call `flush` after the last. */
export function claimsWriter(write: (text: string) => void): { add(request: JudgedRequest): void; flush(): void } {
  const rows: CsvCell[][] = [Object.keys(COLUMNS)]
  let length = 0
  function flush(): void {
    write(toCsv(rows.splice(0)))
    length = 0
  }
  return {
    add(request) {
      rows.push(cellsOf(COLUMNS, request))
      // A row keeps its line in memory, and that its chunk of the log.
      length += 1000 + (request.target?.length ?? 0) + request.userAgent.length
      if (length >= PIECE_LENGTH) flush()
    },
    flush,
  }
}
