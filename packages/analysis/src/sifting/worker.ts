// What each thread of the pool runs: the same sifter as the main thread's.
import { workerData } from 'node:worker_threads'
import { type Crawler, CrawlerTable } from '../../../core/src/crawlers/index.ts'
import { loadEncoding } from '../../../files/src/index.ts'
import { FieldFlags, type LogOptions, TimeZone } from '../../../logs/src/index.ts'
import { senderFinder } from '../senders.ts'
import { pack } from './packing.ts'
import { type Piece, pieceSifter } from './piece-sifter.ts'
import { type Sifted, Sifter, type SiftNeeds } from './sifter.ts'

/** A run's options as plain data. */
export interface WorkerSettings extends Pick<LogOptions, 'format' | 'template' | 'encoding'> {
  fieldFlags: string[]
  zoneName: string
  needs: SiftNeeds
  rows: readonly Crawler[]
  enabled: readonly Crawler[]
  guarded: readonly Crawler[]
}

export type PackedPiece = (Omit<Sifted, 'kept'> & { kept: unknown[] }) | undefined

// Tinypool puts its own data first.
const { fieldFlags, zoneName, needs, rows, enabled, guarded, ...options }: WorkerSettings = workerData[1]
await loadEncoding(options.encoding)
const reading = { ...options, fields: new FieldFlags(fieldFlags), zone: new TimeZone(zoneName) }
const crawlers = { table: new CrawlerTable(rows), enabled }
const senderOf = senderFinder(crawlers, guarded === enabled ? crawlers : { ...crawlers, enabled: guarded })
const siftPiece = pieceSifter((site) => new Sifter('', site, reading, needs, senderOf))

export default function siftAndPack(piece: Piece): PackedPiece {
  const sifted = siftPiece(piece)
  return sifted && { ...sifted, kept: pack(sifted.kept) }
}
