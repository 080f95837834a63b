import { createClassifier } from '../../../core/src/crawlers/index.ts'
import { show } from '../../../core/src/shared/index.ts'
import { addressesIn } from '../../../files/src/index.ts'
import { describeEvidence } from '../../../report/src/index.ts'
import { print, toJson } from '../../../terminal/src/index.ts'
import { type CommonFlags, crawlersIn } from '../flags.ts'
import { verifierFor } from '../verifier.ts'

const BATCH_SIZE = 1000
const EXIT_CODES = [
  ['spoofed', 1],
  ['unverifiable', 3],
] as const

export async function check(args: string[], flags: CommonFlags & { ua: string }): Promise<void> {
  const claim = createClassifier(crawlersIn(flags))(flags.ua)
  if (!claim)
    throw new Error(
      `the user agent ${show(flags.ua)} claims no enabled crawler. Give --ua one that "botvouch crawlers" lists`,
    )
  const verifier = await verifierFor(flags)
  const addresses = await addressesIn(args)

  const statuses = new Set<string>()
  for (let at = 0; at < addresses.length && process.stdout.writable; at += BATCH_SIZE) {
    const batch = addresses
      .slice(at, at + BATCH_SIZE)
      .map((address) => ({ address, answer: verifier.verify(claim, address) }))
    for (const { address, answer } of batch) {
      const verdict = await answer
      statuses.add(verdict.status)
      print(flags.json ? toJson(verdict) : describeEvidence(verdict, claim, address, verifier))
    }
  }
  process.exitCode = EXIT_CODES.find(([status]) => statuses.has(status))?.[1] ?? 0
}
