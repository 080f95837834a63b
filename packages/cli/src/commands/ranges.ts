import { statSync } from 'node:fs'
import pLimit from 'p-limit'
import { type ListSource, listsFor } from '../../../core/src/crawlers/index.ts'
import {
  copyIn,
  downloadList,
  type ListCopy,
  nextCopy,
  type RangeSnapshot,
  toSnapshotEntry,
} from '../../../core/src/proofs/index.ts'
import { messageOf } from '../../../core/src/shared/index.ts'
import { OutputFile, readSnapshot } from '../../../files/src/index.ts'
import { print, toJson, warn } from '../../../terminal/src/index.ts'
import { type CommonFlags, crawlersIn } from '../flags.ts'

type Entry = RangeSnapshot['lists'][string]

const DOWNLOADS_AT_ONCE = 8

export async function ranges(flags: CommonFlags & { out?: string }): Promise<void> {
  const path = flags.out === '-' ? undefined : flags.out
  const sources = listsFor(crawlersIn(flags))
  const given = flags.ranges === undefined ? undefined : await readSnapshot(flags.ranges)
  const lists = path && statSync(path, { throwIfNoEntry: false })?.size ? (await readSnapshot(path)).lists : {}
  const file = path === undefined ? undefined : new OutputFile(path)

  const entries = await pLimit(DOWNLOADS_AT_ONCE).map(sources, async (source) => {
    try {
      return given ? entryIn(given, source) : await download(source, { v: 1, lists })
    } catch (error) {
      warn(`${source.url} failed: ${messageOf(error)}.${source.url in lists ? ' Its old entry is kept.' : ''}`)
      process.exitCode = 1
      return undefined
    }
  })
  for (const [index, { url }] of sources.entries()) if (entries[index]) lists[url] = entries[index]

  const json = toJson({ v: 1, lists }, 1)
  if (!file) return print(json)
  file.write(`${json}\n`)
  file.commit()
  warn(`Updated ${entries.filter(Boolean).length} of ${sources.length} lists in ${path}.`)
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
