import type { JudgedRequest } from '../../../core/src/gate/index.ts'
import { maskedQuery, pathOf, queryOf } from '../../../core/src/shared/index.ts'
import { hashOf, SeenLines } from '../../../logs/src/index.ts'

export const MAX_ID: number = 2 ** 52

/** Gives each line of one file an id by its hash, which it has in any other file too. Equal lines get the next numbers. */
export function lineIds(): (hash: number) => number {
  const seen = new SeenLines()
  seen.startFile()
  return (hash) => (hash % MAX_ID) + seen.add(hash)
}

/** Hashes all that a visit has both at the gate and in its line, however a logger wraps that. The history stores the hash. */
export function visitHash({ time, method, target = '', userAgent, verdict }: JudgedRequest): number {
  return hashOf(`${time} ${verdict.ip} ${method} ${pathOf(target)}?${maskedQuery(queryOf(target) ?? '')} ${userAgent}`)
}
