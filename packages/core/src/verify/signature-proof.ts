// What the core needs from `botvouch/signatures`. The code lives there, so that other sites never load it.
import type { Crawler } from '../crawlers/index.ts'
import { type Caches, type TimeLimit, type Warn, type Warning, wrongOption } from '../shared/index.ts'

/** What `webBotAuth()` returns, for an adapter's `signatures` option. */
export interface Signatures {
  /** The site's own names, as signers write them. */
  readonly hosts: readonly string[]
}

export type ReadHeader = (name: string) => string | undefined

export interface SignatureProof {
  readonly signers: readonly Crawler[]
  /** Does no I/O and no cryptography. It returns nothing if `agent` names no known signer. */
  read(agent: string, header: ReadHeader): Signature | undefined
  /** Downloads the directories that are due. It never rejects. */
  refresh(warn: Warn): Promise<unknown>
  problems(): Warning[]
  loaded(): LoadedDirectory[]
  useCaches(caches: Caches): void
}

export interface LoadedDirectory {
  url: string
  fetchedAt: string
  keys: number
}

/** A request's signature, before it is checked. None of its methods throws or rejects. */
export interface Signature {
  readonly signer: Crawler
  /** Starts to download the signer's keys if they are due. It returns the download only if the check must wait for it. */
  awaitKeys(limit: TimeLimit, warn: Warn): Promise<void> | undefined
  /** For a signature that failed: its key may have been replaced under the same id. Returns a download if one may run. */
  awaitNewKeys(limit: TimeLimit, warn: Warn): Promise<void> | undefined
  /** Checks it with the keys that are at hand. */
  isValid(request: SignedRequest): Promise<boolean>
}

export interface SignedRequest {
  /** Empty if only the headers are known, as in a Next.js page. */
  method: string
  target: string
  header: ReadHeader
}

export const SIGNATURE_AGENT_HEADER = 'signature-agent'

// A registered symbol, because one process may load this package as ESM and as CommonJS.
const PROOF = Symbol.for('botvouch.signatures')

export const toSignatures = (hosts: readonly string[], proof: SignatureProof): Signatures =>
  Object.defineProperty({ hosts }, PROOF, { value: proof })

export function proofOf(signatures: Signatures): SignatureProof {
  const proof = (signatures as { [PROOF]?: SignatureProof } | null)?.[PROOF]
  if (!proof) throw wrongOption('signatures', signatures, "Give what webBotAuth() from 'botvouch/signatures' returned.")
  return proof
}
