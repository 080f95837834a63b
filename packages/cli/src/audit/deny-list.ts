import { type Address, parseAddress } from '../../../core/src/address/address.ts'
import type { ClaimedVerdict } from '../../../core/src/verdict.ts'
import type { PatientJudge } from '../patient-judge.ts'
import { detached } from './top-table.ts'

const STYLES = { nginx: (ip: string) => `deny ${ip};`, plain: (ip: string) => ip }

export type DenyListStyle = keyof typeof STYLES
export const DENY_LIST_STYLES: string[] = Object.keys(STYLES)

const MAX_ADDRESSES = 20_000

/** The addresses that did nothing but lie. In any doubt, an address is left out. */
export class DenyList {
  readonly #suspects = new Set<string>()
  readonly #spared = new BloomFilter()
  #hasVerified = false
  #hasVisitors = false
  #wasCut = false

  addVisitor(address: Address | undefined): void {
    this.#hasVisitors = true
    if (address) this.#spared.add(address.text)
  }

  addClaim({ status, ip }: ClaimedVerdict): void {
    const text = parseAddress(ip)?.text
    if (text === undefined) return
    this.#hasVerified ||= status === 'verified'
    if (status !== 'spoofed') this.#spared.add(text)
    else if (this.#suspects.size < MAX_ADDRESSES) this.#suspects.add(detached(text))
    else this.#wasCut ||= !this.#suspects.has(text)
  }

  async render(style: DenyListStyle, judge: PatientJudge): Promise<string> {
    if (!this.#hasVerified) {
      throw new Error(
        "no deny list: nothing in the log verified, so its addresses may be a proxy's. Check --trust-proxy, or audit a longer log",
      )
    }
    const suspects = [...this.#suspects].filter((ip) => !this.#spared.mayHave(ip))
    const missingLists = suspects.length > 0 ? await judge.loadAllLists() : []
    const isStranger = await Promise.all(suspects.map((ip) => judge.isStranger(parseAddress(ip) as Address)))

    const comments = [
      `Addresses that falsely claimed to be crawlers, judged by botvouch on ${new Date().toISOString().slice(0, 10)}.`,
      'Addresses change hands: replace this list within a few weeks.',
      this.#wasCut && `Cut short: only the first ${MAX_ADDRESSES} impostors were considered.`,
      !this.#hasVisitors && 'The log holds no ordinary visitors, so an address that they share could not be left out.',
      missingLists.length > 0 && `${missingLists.length} of the operators' lists were not available to check against.`,
    ]
    const denied = suspects.filter((_, index) => isStranger[index])
    return [...comments.filter(Boolean).map((comment) => `# ${comment}`), ...denied.map(STYLES[style])].join('\n')
  }
}

const FILTER_BITS = 2 ** 27
const SEEDS = [0x811c9dc5, 0x9e3779b9, 0x85ebca6b]

/** Remembers any number of addresses in 16 MB. It never forgets one, but may claim one that it never saw. */
class BloomFilter {
  readonly #bytes = new Uint8Array(FILTER_BITS / 8)

  add(text: string): void {
    for (const bit of bitsOf(text)) (this.#bytes[bit >>> 3] as number) |= 1 << (bit & 7)
  }

  mayHave(text: string): boolean {
    return bitsOf(text).every((bit) => (this.#bytes[bit >>> 3] as number) & (1 << (bit & 7)))
  }
}

/** FNV-1a, once for each seed. */
const bitsOf = (text: string): number[] =>
  SEEDS.map((seed) => {
    let hash = seed
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
    return ((hash ^ (hash >>> 15)) >>> 0) % FILTER_BITS
  })
