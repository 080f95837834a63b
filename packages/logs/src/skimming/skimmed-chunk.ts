import { chunksOf, decodeLines } from '../../../files/src/index.ts'
import type { LineShape } from './line-shape.ts'
import type { Skimmed, Skimmer } from './skimmer.ts'

/** Whole lines that were skimmed before their turn, by the shape that the log had then. */
export interface SkimmedChunk {
  shape: LineShape
  skimmed: Skimmed
  /** In UTF-8. They are decoded again only if the shape has changed, or a day seems to be missing. */
  bytes: Buffer
}

/** One result for each chunk of a block of whole lines. */
export const skimBlock = (skimmer: Skimmer, block: Buffer, shape: LineShape): Skimmed[] =>
  chunksOf(block).map((chunk) => skimmer.skim(decodeLines(chunk), shape))

export const skimmedChunks = (block: Buffer, shape: LineShape, results: Skimmed[]): SkimmedChunk[] =>
  chunksOf(block).map((bytes, at) => ({ shape, skimmed: results[at] as Skimmed, bytes }))
