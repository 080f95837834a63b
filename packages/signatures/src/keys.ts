// Reads the keys in a signer's directory.
import type { webcrypto } from 'node:crypto'
import { isRecord, SECOND } from '../../core/src/shared/index.ts'

export interface PublicKey {
  /** RFC 7638. A signature names its key by this or by `kid`. */
  thumbprint: string
  kid: unknown
  cryptoKey: webcrypto.CryptoKey
  notBefore: number
  expires: number
}

const MAX_KEYS = 100
/** Some directories give their dates in milliseconds. As seconds, this would be the year 5138. */
const SMALLEST_DATE_IN_MS = 1e11

/** Rejects if the text is no directory. Keys of other kinds are left out. */
export async function keysIn(text: string): Promise<PublicKey[]> {
  const directory: unknown = JSON.parse(text)
  if (!isRecord(directory) || !Array.isArray(directory.keys)) throw new Error('the reply has no "keys"')
  if (directory.keys.length > MAX_KEYS) throw new Error(`the reply has over ${MAX_KEYS} keys`)
  return Promise.all(directory.keys.filter(isEd25519).map(importKey))
}

type Ed25519Jwk = Record<string, unknown> & { x: string }

const isEd25519 = (key: unknown): key is Ed25519Jwk =>
  isRecord(key) && key.kty === 'OKP' && key.crv === 'Ed25519' && typeof key.x === 'string' && /^[\w-]{43}$/.test(key.x)

async function importKey({ x, kid, nbf, exp }: Ed25519Jwk): Promise<PublicKey> {
  // Only these members, because WebCrypto refuses some of the others. The thumbprint needs them in this order.
  const jwk = { crv: 'Ed25519', kty: 'OKP', x }
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(jwk)))
  return {
    thumbprint: toBase64Url(digest),
    kid,
    cryptoKey: await crypto.subtle.importKey('jwk', jwk, 'Ed25519', false, ['verify']),
    notBefore: toTime(nbf) ?? -Infinity,
    expires: toTime(exp) ?? Infinity,
  }
}

const toBase64Url = (bytes: ArrayBuffer): string =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '')

const toTime = (date: unknown): number | undefined =>
  typeof date !== 'number' ? undefined : date < SMALLEST_DATE_IN_MS ? date * SECOND : date
