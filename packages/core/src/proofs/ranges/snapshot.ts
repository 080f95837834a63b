import { isRecord, messageOf, type PrefixSet, toPrefixSet, wrongOption } from '../../shared/index.ts'
import type { ListCopy } from './copy.ts'

/** Published lists by URL, as `botvouch ranges` writes them. */
export interface RangeSnapshot {
  // A JSON import types this as `number`, which must fit without a cast.
  v: 1 | (number & {})
  lists: Record<
    string,
    {
      fetchedAt: string
      prefixes: string[]
      /** What the list held until lately. */
      dropped?: { droppedAt: string; prefixes: string[] }[]
    }
  >
}

const FIX = 'Write a new one with "botvouch ranges".'

export function checkSnapshot(snapshot: unknown): asserts snapshot is RangeSnapshot {
  if (isRecord(snapshot) && snapshot.v === 1 && isRecord(snapshot.lists)) return
  throw wrongOption('ranges.snapshot', snapshot, `Give the parsed JSON of a snapshot, { v: 1, lists }. ${FIX}`)
}

export function copyIn(snapshot: RangeSnapshot, url: string, source = 'ranges.snapshot'): ListCopy | undefined {
  const entry: unknown = snapshot.lists[url]
  if (entry === undefined) return undefined
  try {
    const [fetchedAt, prefixes] = datedPrefixes(entry, 'fetchedAt')
    const dropped = [(entry as { dropped?: unknown }).dropped ?? []].flat().map((part) => {
      const [droppedAt, prefixes] = datedPrefixes(part, 'droppedAt')
      return { droppedAt, prefixes }
    })
    return { fetchedAt, prefixes, dropped }
  } catch (cause) {
    throw new TypeError(`botvouch: in ${source}, ${url} is unusable: ${messageOf(cause)}. ${FIX}`, { cause })
  }
}

function datedPrefixes(entry: unknown, dateKey: string): [date: number, prefixes: PrefixSet] {
  if (!isRecord(entry) || !Array.isArray(entry.prefixes)) throw new Error('it has no array of prefixes')
  const date = typeof entry[dateKey] === 'string' ? Date.parse(entry[dateKey]) : Number.NaN
  if (Number.isNaN(date)) throw new Error(`its ${dateKey} is not a date`)
  return [date, toPrefixSet(entry.prefixes)]
}

export function toSnapshotEntry(copy: ListCopy): RangeSnapshot['lists'][string] {
  const dropped = copy.dropped.map(({ droppedAt, prefixes }) => ({
    droppedAt: new Date(droppedAt).toISOString(),
    prefixes: [...prefixes.texts],
  }))
  const fetchedAt = new Date(copy.fetchedAt).toISOString()
  return { fetchedAt, prefixes: [...copy.prefixes.texts], ...(dropped.length > 0 && { dropped }) }
}
