import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { siteOf } from '../../logs/src/index.ts'
import { roundedMs } from '../../terminal/src/index.ts'
import { type Columns, cellsOf, isoTime, toCsv } from './csv.ts'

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

export const CSV_HEADER: string = toCsv([Object.keys(COLUMNS)])

export const csvRows = (batch: JudgedRequest[]): string => toCsv(batch.map((request) => cellsOf(COLUMNS, request)))
