// Prints for a person: messages, tables and figures.
export { andSent, count, duration, percent, plural, requestsIn, roundedMs, size } from './figures.ts'
export { table } from './table.ts'
export { clip, print, toJson, warn, withProgress } from './terminal.ts'
