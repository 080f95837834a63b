import type { Settings } from '../../config/src/index.ts'
import { builtInTable, listsFor, selectCrawlers } from '../../core/src/crawlers/index.ts'
import { copyIn, type RangeSnapshot, toServerAddress } from '../../core/src/proofs/index.ts'
import { DAY } from '../../core/src/shared/index.ts'
import { type BatchVerifier, createBatchVerifier, type VerifierOptions } from '../../core/src/verify/index.ts'
import { readSnapshot } from '../../files/src/index.ts'
import { warn } from '../../terminal/src/index.ts'
import type { CommonFlags } from './flags.ts'
import type { CommandSettings } from './settings.ts'

const ADDRESSES_REMEMBERED = 40_000

const BATCH_TIMEOUT_MS = 3000

/** The verifier knows every crawler whatever `--crawlers` says, so that a deny list can leave them all out. */
export async function verifierFor(flags: CommonFlags, { options, crawlers }: CommandSettings): Promise<BatchVerifier> {
  const cache = { max: ADDRESSES_REMEMBERED, spoofedTtlMs: DAY }
  const timeoutMs = flags.timeout ?? BATCH_TIMEOUT_MS
  return createBatchVerifier(
    { ...(await proofOptionsFor(flags, options)), crawlers: 'all', cache, timeoutMs },
    crawlers.table,
  )
}

export async function proofOptionsFor({ dnsServer, ranges }: CommonFlags, options: Settings): Promise<VerifierOptions> {
  return {
    dns: dnsServer ? { servers: dnsServer.map(toDnsServer) } : options.dns,
    ranges: ranges === undefined ? options.ranges : { snapshot: await readWholeSnapshot(ranges), refresh: false },
    onWarning: ({ message }) => warn(message),
  }
}

const toDnsServer = (text: string): string =>
  toServerAddress('--dns-server', text.replace(/^localhost(?=:|$)/, '127.0.0.1'))

/** Checks the lists here, so that an error names the file. */
async function readWholeSnapshot(path: string): Promise<RangeSnapshot> {
  const snapshot = await readSnapshot(path)
  for (const { url } of listsFor(selectCrawlers(builtInTable(), 'all'))) copyIn(snapshot, url, `--ranges ${path}`)
  return snapshot
}
