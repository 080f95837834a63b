// What each thread of the pool runs.
import { workerData } from 'node:worker_threads'
import { CrawlerTable } from '../../../core/src/crawlers/index.ts'
import type { LineShape, Skimmed } from '../../../logs/src/index.ts'
import { senderFinder } from '../senders.ts'
import { fastPathFor, type SkimSettings } from './settings.ts'

export interface SkimTask {
  /** In shared memory. */
  block: Uint8Array
  shape: LineShape
  hashes: boolean
}

// Tinypool puts its own data first.
const settings: SkimSettings = workerData[1]
const crawlers = { table: new CrawlerTable(settings.rows), enabled: settings.enabled }
const guarded = settings.guarded === settings.enabled ? crawlers : { ...crawlers, enabled: settings.guarded }
const fastPath = fastPathFor(settings, senderFinder(crawlers, guarded))

export default function skim({ block, shape, hashes }: SkimTask): Skimmed {
  settings.hashes = hashes
  return fastPath.skim(Buffer.from(block.buffer, block.byteOffset, block.length), shape)
}
