import { type Address, parseAddress } from '../address/address.ts'
import { type Deadline, timeLeft } from '../time.ts'
import type { Warn } from '../warnings.ts'
import { isConfirmed } from './evidence.ts'
import type { Inquiry } from './inquiry.ts'
import { type Ask, lookUp } from './look-up.ts'
import type { NameServer } from './name-server.ts'

/** The address in Google's own example of how to verify Googlebot. */
const CANARY = parseAddress('66.249.66.1') as Address
const isCanaryHost = (name: string): boolean => name.endsWith('.googlebot.com')

/**
 * Some resolvers deny every name, which would make each real crawler an impostor. So after a denial
 * the server must confirm an address that is known to exist. An earlier success is no proof: the
 * server may have broken since.
 */
export class Canary {
  /** How often the server passed after failing. A denial from before a recovery is stale. */
  recoveries = 0
  readonly #server: NameServer
  readonly #openInquiry: () => Inquiry
  readonly #warn: Warn
  #isFailing = false
  /** A check that has had no answer yet, and so speaks for every denial heard until now. */
  #joinable: { passed: Promise<boolean>; deadline: Deadline } | undefined

  constructor(server: NameServer, openInquiry: () => Inquiry, warn: Warn) {
    this.#server = server
    this.#openInquiry = openInquiry
    this.#warn = warn
  }

  check(): Promise<boolean> {
    if (!this.#joinable || timeLeft(this.#joinable.deadline) <= 0) {
      const inquiry = this.#openInquiry()
      this.#joinable = { passed: this.#run(inquiry), deadline: inquiry.deadline }
    }
    return this.#joinable.passed
  }

  async #run(inquiry: Inquiry): Promise<boolean> {
    const ask: Ask = async (type, name) => {
      const answer = await inquiry.ask(this.#server, type, name)
      if (type === 'PTR') this.#joinable = undefined
      return answer
    }
    const passed = (await lookUp(ask, CANARY, isCanaryHost)).hosts.some(isConfirmed)
    inquiry.close()

    if (passed && this.#isFailing) this.recoveries++
    this.#isFailing = !passed
    if (!passed) {
      const message = `DNS at ${this.#server.name} did not confirm Googlebot's ${CANARY.text}, so its denials are not believed and impostors may pass. Set the dns option to a resolver that answers public reverse look-ups.`
      this.#warn('dns-unreliable', message, { subject: this.#server.name })
    }
    return passed
  }
}
