// What each thread of the pool runs.
import { workerData } from 'node:worker_threads'
import { CrawlerTable } from '../../../core/src/crawlers/index.ts'
import { type LineShape, type Skimmed, skimBlock } from '../../../logs/src/index.ts'
import { senderFinder } from '../senders.ts'
import { type SkimSettings, visitorSkimmer } from './visitor-skimmer.ts'

export interface SkimTask {
  /** Whole lines of UTF-8, in shared memory. */
  block: Uint8Array
  shape: LineShape
}

// Tinypool puts its own data first.
const settings: SkimSettings = workerData[1]
const skimmer = visitorSkimmer(settings, senderFinder({ ...settings, table: new CrawlerTable(settings.rows) }))

export default ({ block, shape }: SkimTask): Skimmed[] =>
  skimBlock(skimmer, Buffer.from(block.buffer, block.byteOffset, block.length), shape)
