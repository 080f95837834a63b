export const count = (value: number): string => String(value).replace(/\B(?=(?:\d{3})+$)/g, ',')

export const plural = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? '' : 's'}`

export function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : (100 * part) / whole
  // Never rounded to all or nothing.
  if (share > 0 && share < 1) return '<1%'
  return share > 99 && share < 100 ? '>99%' : `${Math.round(share)}%`
}

const UNITS = ['kB', 'MB', 'GB', 'TB', 'PB']

export function size(bytes: number): string {
  if (bytes < 1000) return `${Math.round(bytes)} B`
  const inUnit = (at: number): string => (bytes / 1000 ** (at + 1)).toFixed(1)
  const at = UNITS.findIndex((_, index) => Number(inUnit(index)) < 1000 || index === UNITS.length - 1)
  return `${inUnit(at)} ${UNITS[at]}`
}

/** Nothing for 0, because some logs hold no sizes. */
export const andSent = (bytes: number): string => (bytes > 0 ? ` and were sent ${size(bytes)}` : '')

export const requestsIn = (rows: { requests: number }[]): number =>
  rows.reduce((sum, { requests }) => sum + requests, 0)

export const roundedMs = (ms: number | undefined): number | undefined =>
  ms === undefined ? undefined : Math.round(ms * 10) / 10

export const duration = (ms: number): string =>
  ms < 1000 ? `${ms < 10 ? ms : Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`
