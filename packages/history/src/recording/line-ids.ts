import { SeenLines } from '../../../logs/src/index.ts'

/** Gives each line of one file an id by its hash, which it has in any other file too. Equal lines get the next numbers. */
export function lineIds(): (hash: number) => number {
  const seen = new SeenLines()
  seen.startFile()
  return (hash) => (hash % 2 ** 52) + seen.add(hash)
}
