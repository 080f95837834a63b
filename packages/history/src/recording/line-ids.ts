import { hashOf, SeenLines } from '../../../logs/src/index.ts'

/** Gives each line of one file an id, which it has in any other file too. Equal lines get the next numbers. */
export function lineIds(): (line: string) => number {
  const seen = new SeenLines()
  seen.startFile()
  return (line) => {
    const hash = hashOf(line)
    return (hash % 2 ** 52) + seen.add(hash)
  }
}
