import { checkSnapshot, type RangeSnapshot } from '../../core/src/proofs/index.ts'
import { readTextFile } from './input.ts'

const MAX_BYTES = 50e6

export const readSnapshot = async (path: string): Promise<RangeSnapshot> =>
  parseSnapshot(await readTextFile(path, MAX_BYTES), path)

export function parseSnapshot(text: string, path: string): RangeSnapshot {
  try {
    const snapshot: unknown = JSON.parse(text)
    checkSnapshot(snapshot)
    return snapshot
  } catch (cause) {
    throw new Error(
      `${path} is not a range snapshot of version 1. "botvouch ranges --out FILE" writes one to a new file`,
      { cause },
    )
  }
}
