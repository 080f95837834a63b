// The fields that a shape can have, each with its number. JavaScript reads this file too.

export const ip = 0
export const forwardedFor = 1
export const userAgent = 2
export const method = 3
export const path = 4
export const query = 5
export const host = 6
export const scheme = 7
export const referrer = 8
// A row keeps no text of these.
export const time = 9
export const status = 10
export const bytes = 11
export const durationMs = 12
export const ipAndPort = 13
export const requestLine = 14
export const duration = 15
export const seconds = 16
export const microseconds = 17
export const nanoseconds = 18
