import { builtInTable, SIGNED_ONLY } from '../../core/src/crawlers/index.ts'
import { checkFunction, checkKeys, type KeysOf } from '../../core/src/shared/index.ts'
import { type Signatures, toSignatures } from '../../core/src/verify/index.ts'
import { readHosts } from './hosts.ts'
import { WebBotAuthProof } from './proof.ts'
import { type SignerDefinition, selectSigners } from './signers.ts'

export type { SignerDefinition }

export interface WebBotAuthOptions {
  /** The site's own names, such as `['example.com']`. A signature for another site proves nothing. */
  hosts: string | readonly string[]
  /** Signers of your own. One replaces the built-in signer of its origin. */
  signers?: readonly SignerDefinition[] | undefined
  /** Downloads the signers' keys. Default: the global `fetch`. */
  fetch?: typeof fetch | undefined
}

const KEYS: KeysOf<WebBotAuthOptions> = { hosts: true, signers: true, fetch: true }

/**
 * Verifies crawlers that sign their requests (Web Bot Auth). It does no I/O before the first signed request.
 *
 * @example app.use(botvouch({ signatures: webBotAuth({ hosts: ['example.com'] }) }))
 */
export function webBotAuth(options: WebBotAuthOptions): Signatures {
  checkKeys('the options of webBotAuth', options, KEYS)
  checkFunction('fetch', options.fetch)
  const hosts = readHosts(options.hosts)
  return toSignatures(
    hosts,
    new WebBotAuthProof(hosts, selectSigners(builtInTable().with(SIGNED_ONLY), options.signers), options.fetch),
  )
}
