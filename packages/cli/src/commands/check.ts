import { claimFinder, DryRun } from '../../../analysis/src/index.ts'
import { judgedRequest } from '../../../core/src/gate/index.ts'
import { show } from '../../../core/src/shared/index.ts'
import { addressesIn } from '../../../files/src/index.ts'
import { describeDecision, describeEvidence } from '../../../report/src/index.ts'
import { print, toJson } from '../../../terminal/src/index.ts'
import type { CommonFlags } from '../flags.ts'
import { settingsFor } from '../settings.ts'
import { verifierFor } from '../verifier.ts'

const BATCH_SIZE = 1000
const EXIT_CODES = [
  ['spoofed', 1],
  ['unverifiable', 3],
] as const

export async function check(args: string[], flags: CommonFlags & { ua: string; url?: string }): Promise<void> {
  const settings = await settingsFor(flags)
  const target = flags.url === undefined ? undefined : targetOf(flags.url)
  const dryRun = new DryRun(settings.policy, settings.guarded)
  const claim = claimFinder(settings.crawlers, settings.guarded)(flags.ua)
  if (!claim)
    throw new Error(
      `the user agent ${show(flags.ua)} names no enabled crawler. Give --ua one that "botvouch crawlers" lists`,
    )
  const verifier = await verifierFor(flags, settings)
  const addresses = await addressesIn(args)

  const statuses = new Set<string>()
  for (let at = 0; at < addresses.length && process.stdout.writable; at += BATCH_SIZE) {
    const batch = addresses
      .slice(at, at + BATCH_SIZE)
      .map((address) => ({ address, answer: verifier.verify(claim, address) }))
    for (const { address, answer } of batch) {
      const verdict = await answer
      statuses.add(verdict.status)
      const decision = target && dryRun.decide(judgedRequest({ target }, flags.ua, verdict))
      if (flags.json) print(toJson(decision ? { ...verdict, action: decision.action, rule: decision.rule } : verdict))
      else print(describeEvidence(verdict, claim, address, verifier) + (decision ? describeDecision(decision) : ''))
    }
  }
  process.exitCode = EXIT_CODES.find(([status]) => statuses.has(status))?.[1] ?? 0
}

function targetOf(url: string): string {
  if (url.startsWith('/')) return url
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return new URL(url).href
  throw new Error(`--url cannot be ${show(url)}. Give one such as https://example.com/docs/, or a path`)
}
