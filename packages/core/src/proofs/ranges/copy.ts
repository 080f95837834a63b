import { type Address, DAY, type PrefixSet, toPrefixSet } from '../../shared/index.ts'

/** A published list as it was at one time. */
export interface ListCopy {
  prefixes: PrefixSet
  fetchedAt: number
  /** What earlier copies held, and when a download first lacked it. */
  dropped: { prefixes: PrefixSet; droppedAt: number }[]
}

/** A download can be cut short or wrong, so an address that it drops is not called spoofed for this long. */
const DROPPED_GRACE_MS = 7 * DAY

const isInGrace = ({ droppedAt }: ListCopy['dropped'][number]): boolean => Date.now() - droppedAt < DROPPED_GRACE_MS

/** The copy that a download gives, with a record of what it lacks. */
export function nextCopy(previous: ListCopy | undefined, prefixes: PrefixSet): ListCopy {
  const kept = new Set(prefixes.texts)
  const missing = previous?.prefixes.texts.filter((text) => !kept.has(text)) ?? []
  const dropped = previous?.dropped.filter(isInGrace) ?? []
  if (missing.length > 0) dropped.push({ prefixes: toPrefixSet(missing), droppedAt: Date.now() })
  return { prefixes, fetchedAt: Date.now(), dropped }
}

export const wasDropped = ({ dropped }: ListCopy, address: Address): boolean =>
  dropped.some((entry) => isInGrace(entry) && entry.prefixes.has(address))
