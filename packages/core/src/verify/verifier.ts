import { builtInTable, rememberingClaims } from '../crawlers/index.ts'
import { type Health, isPending, parseAddress, wrongOption } from '../shared/index.ts'
import { createHealthCheck } from './health.ts'
import { registerCrawlers } from './is-verified.ts'
import { Judge } from './judge.ts'
import type { VerifierOptions } from './options.ts'
import { compileSettings } from './settings.ts'
import { UNCLAIMED, type Verdict, type VerdictCounts } from './verdict.ts'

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
const JUDGE = Symbol.for('botvouch.judge')

/** Creates a verifier. It does no I/O before the first claim, and needs no closing. */
export function createVerifier(options: VerifierOptions = {}): Verifier {
  return verifierOf(new Judge(compileSettings(options, builtInTable())))
}

export function verifierOf(judge: Judge): Verifier {
  const classify = rememberingClaims(judge.settings.classify)
  registerCrawlers(judge.settings.crawlers.enabled)
  const verifier: Verifier = {
    async verify(input) {
      const claim = classify(input?.userAgent)
      if (!claim) return UNCLAIMED
      const answer = judge.verify(claim, parseAddress(input.ip), judge.timeLimit())
      const verdict = isPending(answer) ? await answer : answer
      judge.counts[verdict.status]++
      return verdict
    },
    stats() {
      const directories = [...judge.signatureProofs].flatMap((proof) => proof.loaded())
      return { ...judge.counts, lists: judge.lists.loaded(), ...(judge.signatureProofs.size > 0 && { directories }) }
    },
    health: createHealthCheck(judge),
  }
  return Object.defineProperty(verifier, JUDGE, { value: judge })
}

export function judgeOf(verifier: Verifier): Judge {
  const judge = (verifier as { [JUDGE]?: Judge } | null)?.[JUDGE]
  if (!judge) throw wrongOption('verifier', verifier, 'Give what createVerifier() or fakeVerifier() returned.')
  return judge
}
