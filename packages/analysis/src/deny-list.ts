import { type Connection, findClient, otherClients, type Trust } from '../../core/src/proxies/index.ts'
import { type Address, type PrefixSet, parseAddress } from '../../core/src/shared/index.ts'
import type { BatchVerifier, ClaimedVerdict } from '../../core/src/verify/index.ts'
import { type Arrival, loggedConnection } from '../../logs/src/index.ts'
import { BloomFilter } from './bloom-filter.ts'

const STYLES = { nginx: (ip: string) => `deny ${ip};`, plain: (ip: string) => ip }

export type DenyListStyle = keyof typeof STYLES
export const DENY_LIST_STYLES: string[] = Object.keys(STYLES)

const MAX_ADDRESSES = 20_000

/** The addresses that sent only spoofed claims. In any doubt, an address is left out. */
export class DenyList {
  readonly #style: DenyListStyle
  readonly #suspects = new Set<string>()
  readonly #exempt = new BloomFilter()
  readonly #exemptsProxies: boolean
  readonly #allowed: PrefixSet
  #hasVerified = false
  #hasVisitors = false
  #wasCut = false

  constructor(style: DenyListStyle, { exemptsProxies, allowed }: { exemptsProxies: boolean; allowed: PrefixSet }) {
    this.#allowed = allowed
    this.#style = style
    this.#exemptsProxies = exemptsProxies
  }

  addArrival(trust: Trust, arrival: Arrival, isClaim: boolean): void {
    const connection = loggedConnection(trust, arrival)
    const client = findClient(trust, connection)
    this.#hasVisitors ||= !isClaim
    const exempt = this.#exemptsProxies ? proxiesIn(connection) : []
    if (!isClaim || (this.#exemptsProxies && otherClients(connection, client).length > 0)) exempt.push(client.address)
    for (const address of exempt) if (address) this.#exempt.add(address.text)
  }

  addClaim(verdict: ClaimedVerdict): void {
    const { status, ip } = verdict
    const address = parseAddress(ip)
    if (!address) return
    const { text } = address
    // A signature holds from any address, so it does not show that the logged addresses are the clients'.
    this.#hasVerified ||= status === 'verified' && verdict.via !== 'signature'
    if (status !== 'spoofed' || this.#allowed.has(address)) this.#exempt.add(text)
    else if (this.#suspects.size < MAX_ADDRESSES) this.#suspects.add(text)
    else this.#wasCut ||= !this.#suspects.has(text)
  }

  async render(verifier: BatchVerifier): Promise<string> {
    if (!this.#hasVerified) {
      throw new Error(
        "no deny list: nothing in the log verified, so its addresses may be a proxy's. Check --trust-proxy, or audit a longer log",
      )
    }
    const suspects = [...this.#suspects].filter((ip) => !this.#exempt.mayHave(ip))
    const { unrelated, missingLists } = await verifier.findUnrelated(suspects.map((ip) => parseAddress(ip) as Address))

    const comments = [
      `Addresses that falsely claimed to be crawlers, checked by botvouch on ${new Date().toISOString().slice(0, 10)}.`,
      'Addresses change hands: replace this list within a few weeks.',
      this.#wasCut && `Cut short: only the first ${MAX_ADDRESSES} impostors were considered.`,
      !this.#hasVisitors && 'The log holds no ordinary visitors, so an address that they share could not be left out.',
      missingLists > 0 && `${missingLists} of the operators' lists were not available to check against.`,
    ]
    return [
      ...comments.filter(Boolean).map((comment) => `# ${comment}`),
      ...unrelated.map(({ text }) => STYLES[this.#style](text)),
    ].join('\n')
  }
}

/** Each hop that has another to its left. Denying one would deny everyone behind it. */
function proxiesIn({ peer, forwardedFor }: Connection): (Address | undefined)[] {
  if (!forwardedFor) return []
  const [first, ...later] = [...forwardedFor.split(','), peer].map(parseAddress)
  // A server that restores the client's address logs it both as the peer and as the first entry.
  return later.filter((hop) => hop?.text !== first?.text)
}
