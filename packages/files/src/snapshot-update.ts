import pLimit from 'p-limit'
import type { ListSource } from '../../core/src/crawlers/index.ts'
import {
  copyIn,
  downloadList,
  type ListCopy,
  nextCopy,
  type RangeSnapshot,
  toSnapshotEntry,
} from '../../core/src/proofs/index.ts'
import { messageOf } from '../../core/src/shared/index.ts'

type Entry = RangeSnapshot['lists'][string]

const DOWNLOADS_AT_ONCE = 8

/** Renews these lists, by download or from the snapshot `given`. One that fails keeps its old entry. */
export async function updateSnapshot(
  old: RangeSnapshot,
  sources: ListSource[],
  given: RangeSnapshot | undefined,
): Promise<{ snapshot: RangeSnapshot; failures: string[] }> {
  const failures: string[] = []
  const entries = await pLimit(DOWNLOADS_AT_ONCE).map(sources, async (source) => {
    try {
      return [[source.url, given ? entryIn(given, source) : await download(source, old)] as const]
    } catch (error) {
      failures.push(
        `${source.url} failed: ${messageOf(error)}.${source.url in old.lists ? ' Its old entry is kept.' : ''}`,
      )
      return []
    }
  })
  return { snapshot: { v: 1, lists: { ...old.lists, ...Object.fromEntries(entries.flat()) } }, failures }
}

async function download(source: ListSource, previous: RangeSnapshot): Promise<Entry> {
  const prefixes = await downloadList(source)
  return toSnapshotEntry(nextCopy(readableCopy(previous, source), prefixes))
}

/** A damaged entry is what the user runs this command to replace. */
function readableCopy(snapshot: RangeSnapshot, { url }: ListSource): ListCopy | undefined {
  try {
    return copyIn(snapshot, url)
  } catch {
    return undefined
  }
}

function entryIn(snapshot: RangeSnapshot, { url }: ListSource): Entry {
  if (!copyIn(snapshot, url, '--ranges')) throw new Error('it is not in the --ranges snapshot')
  return snapshot.lists[url] as Entry
}
