import { isRecord, wrongOption } from '../options.ts'
import { messageOf } from '../text.ts'
import type { ListCopy } from './list.ts'
import { toPrefixSet } from './prefix-list.ts'

/** Published lists by URL, as `botvouch ranges` writes them. */
export interface RangeSnapshot {
  // A JSON import types this as `number`, which must fit without a cast.
  v: 1 | (number & {})
  lists: Record<string, { fetchedAt: string; prefixes: string[] }>
}

const MEND = 'Write a new one with "botvouch ranges".'

export function checkSnapshot(snapshot: unknown): asserts snapshot is RangeSnapshot {
  if (isRecord(snapshot) && snapshot.v === 1 && isRecord(snapshot.lists)) return
  throw wrongOption('ranges.snapshot', snapshot, `Give the parsed JSON of a snapshot, { v: 1, lists }. ${MEND}`)
}

export function copyIn(snapshot: RangeSnapshot, url: string): ListCopy | undefined {
  const entry: unknown = snapshot.lists[url]
  if (entry === undefined) return undefined
  try {
    if (!isRecord(entry) || !Array.isArray(entry.prefixes)) throw new Error('it has no array of prefixes')
    const fetchedAt = typeof entry.fetchedAt === 'string' ? Date.parse(entry.fetchedAt) : Number.NaN
    if (Number.isNaN(fetchedAt)) throw new Error('its fetchedAt is not a date')
    return { fetchedAt, prefixes: toPrefixSet(entry.prefixes) }
  } catch (cause) {
    throw new TypeError(`botvouch: in ranges.snapshot, ${url} is unusable: ${messageOf(cause)}. ${MEND}`, { cause })
  }
}
