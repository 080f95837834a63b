import type { HostTest } from '../../crawlers/index.ts'
import { type Address, type Deadline, parseAddress, timeLeft, type Warn } from '../../shared/index.ts'
import { isConfirmed } from './evidence.ts'
import { lookUp } from './look-up.ts'
import type { NameServer } from './name-server.ts'
import type { Ask, DnsSession } from './session.ts'

/** An address whose name is known to resolve both ways. */
export interface KnownHost {
  address: Address
  isItsName: HostTest
}

/** The address in Google's own example of how to verify Googlebot. */
const GOOGLEBOT: KnownHost = {
  address: parseAddress('66.249.66.1') as Address,
  isItsName: (name) => name.endsWith('.googlebot.com'),
}
const GOOGLE_DNS: KnownHost = {
  address: parseAddress('2001:4860:4860::8888') as Address,
  isItsName: (name) => name === 'dns.google',
}

/** A resolver can be right about IPv4 and still deny ip6.arpa, or strip or rewrite AAAA records. */
export const KNOWN_HOSTS: Record<Address['family'], KnownHost[]> = { 4: [GOOGLEBOT], 6: [GOOGLEBOT, GOOGLE_DNS] }

/**
 * Some resolvers deny or invent names, which would make every real crawler look like an impostor.
 * So before an answer counts against an address, the same server must confirm a known host.
 * An earlier success is not reused, because the server may have broken since.
 */
export class Canary {
  /** How often the server passed after failing. An answer from before a recovery must be asked for again. */
  recoveries = 0
  isFailing = false
  readonly #server: NameServer
  readonly #host: KnownHost
  readonly #openSession: () => DnsSession
  readonly #warn: Warn
  /** Look-ups share the check that is in flight, until its first answer. A later look-up needs a newer check. */
  #joinable: { passed: Promise<boolean>; deadline: Deadline } | undefined

  constructor(server: NameServer, host: KnownHost, openSession: () => DnsSession, warn: Warn) {
    this.#server = server
    this.#host = host
    this.#openSession = openSession
    this.#warn = warn
  }

  check(): Promise<boolean> {
    if (!this.#joinable || timeLeft(this.#joinable.deadline) <= 0) {
      const session = this.#openSession()
      this.#joinable = { passed: this.#run(session), deadline: session.deadline }
    }
    return this.#joinable.passed
  }

  async #run(session: DnsSession): Promise<boolean> {
    const { address, isItsName } = this.#host
    const ask: Ask = async (type, name) => {
      const answer = await session.ask(this.#server, type, name)
      if (type === 'PTR') this.#joinable = undefined
      return answer
    }
    const passed = (await lookUp(ask, address, isItsName)).hosts.some(isConfirmed)
    session.close()

    if (passed && this.isFailing) this.recoveries++
    this.isFailing = !passed
    if (!passed) this.#warn('dns-unreliable', canaryFailure(this.#server.name, address), { subject: this.#server.name })
    return passed
  }
}

export const canaryFailure = (serverName: string, address: Address): string =>
  `DNS at ${serverName} did not confirm Google's ${address.text}, so its negative answers are ignored and impostors may pass. Use a resolver that answers public reverse look-ups and does not change them.`
