import type { JudgedRequest, RequestRecord } from '../../core/src/gate/index.ts'
import type { LogFormat } from './format.ts'

/** A line that was understood. */
export interface LogEntry {
  format: LogFormat
  /** Empty if the visitor sent none, and absent if the log has no such field. */
  userAgent?: string | undefined
  /** Absent where the line is no request of its own, such as a repeat of an earlier one. */
  request?: LoggedRequest | undefined
  /** The lines before this one that were the start of the same record. */
  earlierLines?: string[]
  /** A visit keeps the verdict that it got at the time. */
  judged?: JudgedRequest
}

export type RequestEntry = LogEntry & { request: LoggedRequest }

export interface LoggedRequest extends RequestRecord {
  /** The socket's address. */
  peer?: string | undefined
  forwardedFor?: string | undefined
  /** Empty if the visitor sent none, and absent if the log has no such field. */
  referrer?: string | undefined
  /** Where the log keeps other request headers. */
  header?: ((name: string) => string | undefined) | undefined
}

/** A line that is neither read nor skipped. */
export const COMMENT: unique symbol = Symbol('comment')

/** Returns nothing for a line of another format. It may remember earlier lines of the file. */
export type LineParser = (line: string) => LogEntry | typeof COMMENT | undefined
