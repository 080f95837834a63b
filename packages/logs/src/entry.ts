import type { JudgedRequest, RequestRecord } from '../../core/src/gate/index.ts'
import type { LogFormat } from './format.ts'
import type { LineShape } from './scanning/line-shape.ts'

/** A line that was understood. Only the user agent is read at once, since most lines claim no crawler. */
export interface LogEntry {
  format: LogFormat
  /** Empty if the visitor sent none, and absent if the log has no such field. */
  userAgent?: string | undefined
  /** Absent where the line is no request of its own, such as a repeat of an earlier one. */
  request?: (() => LoggedRequest) | undefined
  /** It comes from the fast path. So `request` costs little, and it changes with the next line. */
  isRead?: boolean
  /** The fast path has found that a visitor sent it. */
  isVisitor?: boolean
  /** `hashOf` its text, where the fast path has worked that out. */
  readonly hash?: number | undefined
  /** A cheaper way to the request's addresses alone. */
  addresses?: () => LoggedRequest
  /** With this, later lines like it need no parser. */
  shape?: LineShape | undefined
  /** The lines before this one that were the start of the same record. */
  earlierLines?: string[]
  /** A visit keeps the verdict that it got at the time. */
  judged?: JudgedRequest
}

export interface LoggedRequest extends RequestRecord {
  /** The socket's address. */
  peer?: string | undefined
  forwardedFor?: string | undefined
  /** It may be cut off after its host. */
  referrer?: string | undefined
  /** Where the log keeps other request headers. */
  header?: (name: string) => string | undefined
}

/** A line that is neither read nor skipped. */
export const COMMENT: unique symbol = Symbol('comment')

/** Returns nothing for a line of another format. It may remember earlier lines of the file. */
export type LineParser = (line: string) => LogEntry | typeof COMMENT | undefined
