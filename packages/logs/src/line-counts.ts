import type { LogFormat } from './format.ts'

export const SKIPPED_LINES_NAMED = 5

/** What a reader found in one piece of a log. It is plain data, so that it can pass between threads. */
export interface LineCounts {
  /** How many lines the piece has. */
  lines: number
  read: number
  skipped: number
  /** Line numbers count from the piece's first line, which is 1. */
  firstSkipped: number[]
  /** Lines of earlier pieces that were counted as skipped, and turned out to begin a row. */
  takenBack: number
  formats: LogFormat[]
  /** Requests whose line has a field for the user agent, and the longest one seen. */
  withUserAgentField: number
  longestUserAgent: number
  /** One app may log each request both as a visit and by pino-http. Only the kind that comes first is counted. */
  appLog: LogFormat | undefined
  /** What the log holds that cannot be read. Each completes a sentence that begins with the log's name. */
  notes: Set<string>
}

export const noLineCounts = (): LineCounts => ({
  lines: 0,
  read: 0,
  skipped: 0,
  firstSkipped: [],
  takenBack: 0,
  formats: [],
  withUserAgentField: 0,
  longestUserAgent: 0,
  appLog: undefined,
  notes: new Set(),
})
