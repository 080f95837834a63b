import { builtInTable, listsFor, selectCrawlers } from '../../core/src/crawlers/index.ts'
import { copyIn, type RangeSnapshot, toServerAddress } from '../../core/src/proofs/index.ts'
import { DAY } from '../../core/src/shared/index.ts'
import { type BatchVerifier, createBatchVerifier, type VerifierOptions } from '../../core/src/verify/index.ts'
import { readSnapshot } from '../../files/src/index.ts'
import { warn } from '../../terminal/src/index.ts'
import type { CommonFlags } from './flags.ts'

const ADDRESSES_REMEMBERED = 40_000

/** It knows every crawler whatever `--crawlers` says, so that a deny list can leave them all out. */
export async function verifierFor(flags: CommonFlags): Promise<BatchVerifier> {
  const cache = { max: ADDRESSES_REMEMBERED, spoofedTtlMs: DAY }
  return createBatchVerifier({ ...(await verifierOptionsFor(flags)), crawlers: 'all', cache }, builtInTable())
}

export async function verifierOptionsFor({ dnsServer, ranges, timeout }: CommonFlags): Promise<VerifierOptions> {
  return {
    dns: { servers: dnsServer?.map(toDnsServer) },
    ranges: ranges === undefined ? {} : { snapshot: await readWholeSnapshot(ranges), refresh: false },
    timeoutMs: timeout,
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
