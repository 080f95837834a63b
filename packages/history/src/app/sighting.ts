import type { OtherBotRequest, Referral } from '../../../analysis/src/index.ts'
import type { JudgedRequest } from '../../../core/src/gate/index.ts'
import { MAX_ID } from '../recording/line-ids.ts'
import type { Stamp } from '../writing/batch.ts'

/** A request that an app has seen, and that its history keeps. */
export type Sighting = (JudgedRequest | OtherBotRequest | Referral) & Stamp

const randomBelow = (limit: number): number => Math.floor(Math.random() * limit)

/**
 * The ids are fixed at once, so that a retry cannot count a request twice. They are added to `request` itself, because
 * a copy would cost more than all else that is done for it.
 */
export function stamped<T extends object>(request: T, time: number, hash: number = randomBelow(MAX_ID)): T & Stamp {
  const id = hash % MAX_ID
  return Object.assign(request, { time, lineId: id, visitId: id, visitToken: randomBelow(2 ** 31) })
}
