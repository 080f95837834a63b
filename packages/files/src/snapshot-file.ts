import { checkSnapshot, type RangeSnapshot } from '../../core/src/proofs/index.ts'
import { readTextFile } from './input.ts'

const MAX_BYTES = 50e6

export async function readSnapshot(path: string): Promise<RangeSnapshot> {
  const text = await readTextFile(path, MAX_BYTES)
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
