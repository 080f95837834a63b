// What each thread of the pool runs.
import { threadId, workerData } from 'node:worker_threads'
import { CrawlerTable } from '../../../core/src/crawlers/index.ts'
import type { LineShape, Skimmed } from '../../../logs/src/index.ts'
import { senderFinder } from '../senders.ts'
import { fastPathFor, type SkimSettings } from './settings.ts'
import { type NewTexts, textSender } from './text-sharing.ts'

export interface SkimTask {
  /** Both are in shared memory. The rows are to be filled. */
  block: Uint8Array
  rows: Uint8Array
  shape: LineShape
  hashes: boolean
}

export type SkimResult = Omit<Skimmed, 'rest'> & { rowsLength: number; texts: NewTexts }

// Tinypool puts its own data first.
const settings: SkimSettings = workerData[1]
const crawlers = { table: new CrawlerTable(settings.rows), enabled: settings.enabled }
const guarded = settings.guarded === settings.enabled ? crawlers : { ...crawlers, enabled: settings.guarded }
const fastPath = fastPathFor(settings, senderFinder(crawlers, guarded), (error) => {
  throw error
})
const newTextsOf = textSender(threadId)

export default function skim({ block, rows, shape, hashes }: SkimTask): SkimResult {
  settings.hashes = hashes
  const skimmed = fastPath.skim(Buffer.from(block.buffer, block.byteOffset, block.length), shape)
  if (!skimmed) throw new Error('it has no scanner')
  const { rest, ...counts } = skimmed
  rows.set(rest.rows)
  return { ...counts, rowsLength: rest.rows.length, texts: newTextsOf(rest.texts) }
}
