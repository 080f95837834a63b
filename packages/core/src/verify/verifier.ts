import { type Health, isPending, parseAddress, wrongOption } from '../shared/index.ts'
import { createHealthCheck } from './health.ts'
import { registerCrawlers } from './is-verified.ts'
import type { VerifierOptions } from './options.ts'
import { UNCLAIMED, type Verdict, type VerdictCounts } from './verdict.ts'
import { VerifierCore } from './verifier-core.ts'

export interface Verifier {
  /** Verifies one claim. It never rejects, and answers within `timeoutMs`. */
  verify(input: { ip?: string | null | undefined; userAgent?: string | null | undefined }): Promise<Verdict>
  /** Counts since the verifier was created, and the lists that it holds. */
  stats(): Stats
  /**
   * Downloads the lists that are due, and tests DNS. It never rejects, and takes 15 seconds at most.
   * A readiness probe should wait for it, but not fail on `ok: false`, because the site still works.
   */
  health(): Promise<Health>
}

export interface Stats extends VerdictCounts {
  lists: { url: string; fetchedAt: string; prefixes: number }[]
  /** Only where an adapter has `signatures`: the signers' directories that it holds. */
  directories?: { url: string; fetchedAt: string; keys: number }[]
}

// A registered symbol, because one process may load this package as ESM and as CommonJS.
const CORE = Symbol.for('botvouch.core')

/** Creates a verifier. It does no I/O before the first claim, and needs no closing. */
export function createVerifier(options: VerifierOptions = {}): Verifier {
  const core = new VerifierCore(options)
  registerCrawlers(core.crawlers)
  const verifier: Verifier = {
    async verify(input) {
      const claim = core.classify(input?.userAgent)
      if (!claim) return UNCLAIMED
      const answer = core.verify(claim, parseAddress(input.ip), core.timeLimit())
      const verdict = isPending(answer) ? await answer : answer
      core.counts[verdict.status]++
      return verdict
    },
    stats() {
      const directories = [...core.signatureProofs].flatMap((proof) => proof.loaded())
      return { ...core.counts, lists: core.lists.loaded(), ...(core.signatureProofs.size > 0 && { directories }) }
    },
    health: createHealthCheck(core),
  }
  return Object.defineProperty(verifier, CORE, { value: core })
}

export function coreOf(verifier: Verifier): VerifierCore {
  const core = (verifier as { [CORE]?: VerifierCore } | null)?.[CORE]
  if (!core) throw wrongOption('verifier', verifier, 'Give what createVerifier() or fakeVerifier() returned.')
  return core
}
