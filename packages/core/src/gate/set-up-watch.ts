import type { Warn, WarningCode } from '../shared/index.ts'
import type { ClaimedVerdict } from '../verify/index.ts'
import type { RequestFacts } from './request-facts.ts'

const SPOOFED_BEFORE_WARNING = 100

/** Reads an adapter's verdicts for signs that it takes a proxy for the client. */
export class SetUpWatch {
  readonly #warn: Warn
  readonly #fixFor: (facts: RequestFacts) => string
  #hasVerified = false
  #spoofed = 0

  constructor(warn: Warn, fixFor: (facts: RequestFacts) => string) {
    this.#warn = warn
    this.#fixFor = fixFor
  }

  /** A visitor can cause any of these warnings, so none of them names an address to trust. */
  observe(verdict: ClaimedVerdict, facts: RequestFacts): void {
    if (verdict.status === 'verified') {
      // A signature holds from any address, so it says nothing about the proxies.
      this.#hasVerified ||= verdict.via !== 'signature'
    } else if (verdict.reason === 'no-client-address') {
      this.#report(
        verdict.reason,
        "A crawler's claim came with no public client address, so it cannot be checked.",
        facts,
      )
    } else if (verdict.reason === 'untrusted-proxy') {
      this.#report(
        verdict.reason,
        "A crawler's claim seems to have come through a proxy or CDN that is not trusted, so it passed. If trustProxy already covers every route, an impostor forged a forwarding header: set strictProxy: true to refuse those. Otherwise:",
        facts,
      )
    } else if (verdict.status === 'spoofed' && !this.#hasVerified && ++this.#spoofed >= SPOOFED_BEFORE_WARNING) {
      const problem = `${this.#spoofed} requests in a crawler's name were spoofed and none verified, so the address that is checked may be a proxy's.`
      this.#report('nothing-verified', problem, facts)
    }
  }

  #report(code: WarningCode, problem: string, facts: RequestFacts): void {
    const fix = this.#fixFor(facts)
    // Each fix is a subject of its own, so that a harmless local request does not hide a real fault for an hour.
    this.#warn(code, `${problem} ${fix}`, { subject: fix })
  }
}
