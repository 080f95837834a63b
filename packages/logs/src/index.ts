// Turns bytes into requests.

export type { LoggedRequest } from './entry.ts'
export { HAPROXY } from './haproxy/parser.ts'
export { type LogOptions, LogReader, type RequestEntry } from './log-reader.ts'
export { loggedConnection } from './logged-connection.ts'
export { FORMAT_NAMES } from './parser.ts'
export { FieldFlags } from './records/field-flags.ts'
export { PINO_HTTP } from './records/layouts.ts'
export { VISITS } from './records/visits.ts'
export { remembering } from './remember.ts'
export { siteOf } from './request.ts'
export { compileLogFormat } from './templates/log-format.ts'
export { toTime } from './time.ts'
