import { type Address, isPublic } from '../../core/src/shared/index.ts'

/** The parts that anonymisers set to zero, in bits, from the widest. */
const HOST_BITS = { 4: [16, 8], 6: [96, 80, 64] } as const
const ADDRESS_BITS = { 4: 32, 6: 128 } as const
const MIN_MASKED_SHARE = 2 / 3
/** So many different masked addresses in a row mean that anonymising was switched on later in the log. */
const TELLING_RUN = 8

function zeroBitsOf({ family, value }: Address): number | undefined {
  if (family === 4 && value % 256 !== 0) return undefined
  return HOST_BITS[family].find((bits) => BigInt(value) % (1n << BigInt(bits)) === 0n)
}

/** Tells whether one log's addresses are anonymised. A single address that ends in .0 is an ordinary one. */
export class Masking {
  #isMasked = false
  /** The fewest zero bits among the masked addresses, which is what the anonymiser leaves out. */
  readonly #hostBits = { 4: Infinity, 6: Infinity }
  readonly #run = new Set<string>()

  learn(addresses: (Address | undefined)[]): void {
    const clients = new Map(
      addresses.flatMap((address) => (address && isPublic(address) ? [[address.text, address]] : [])),
    )
    const masked = [...clients.values()].filter((address) => this.#note(address))
    this.#isMasked = masked.length >= 2 && masked.length > clients.size * MIN_MASKED_SHARE
  }

  /** The length of the network that an anonymised address stands for. Returns nothing for a whole address. */
  prefixLength(address: Address): number | undefined {
    const looksMasked = this.#note(address) && isPublic(address)
    if (!this.#isMasked) {
      if (looksMasked) this.#run.add(address.text)
      else if (this.#run.size > 0) this.#run.clear()
      this.#isMasked = this.#run.size >= TELLING_RUN
    }
    return this.#isMasked && looksMasked ? ADDRESS_BITS[address.family] - this.#hostBits[address.family] : undefined
  }

  #note(address: Address): boolean {
    const bits = zeroBitsOf(address)
    if (bits !== undefined) this.#hostBits[address.family] = Math.min(this.#hostBits[address.family], bits)
    return bits !== undefined
  }
}
