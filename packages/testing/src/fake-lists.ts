import type { RangeSnapshot } from '../../core/src/proofs/index.ts'

/** A list cannot be empty. Nothing is ever sent from this prefix (RFC 6666). */
const DISCARD_PREFIX = '100::/64'

/** Stands in for the operators' servers. Each list holds the addresses given for its URL, and those of the snapshot. */
export function fetchOver(addresses: [list: string, ip: string][], snapshot: RangeSnapshot | undefined): typeof fetch {
  const inSnapshot = Object.entries(snapshot?.lists ?? {}).flatMap(([list, { prefixes }]) =>
    prefixes.map((prefix) => [list, prefix]),
  )
  const all = [...addresses, ...inSnapshot]
  return async (url) => {
    const prefixes = all.filter(([list]) => list?.replace(/#.*/, '') === url).map(([, prefix]) => prefix)
    return new Response([DISCARD_PREFIX, ...prefixes].join('\n'))
  }
}
