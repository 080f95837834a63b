import { parseDictionary } from 'structured-headers'
import { withoutOrigin } from '../../core/src/shared/index.ts'
import type { SignedRequest } from '../../core/src/verify/index.ts'
import type { PublicKey } from './keys.ts'
import { signatureBase } from './signature-base.ts'
import type { SignatureInput } from './signature-input.ts'

const needsOnlyHeaders = (component: string): boolean =>
  !component.startsWith('@') || component === '@authority' || component === '@scheme'

/** Whether the key signed this request for one of the hosts. It costs one check for each host at most, and never rejects. */
export async function isSignedBy(
  key: PublicKey,
  input: SignatureInput,
  { method, target: given, header }: SignedRequest,
  hosts: readonly string[],
): Promise<boolean> {
  if (!method && !input.components.every(needsOnlyHeaders)) return false
  const target = withoutOrigin(given) || '/'
  // Any other start could change the URL's host, as `@other.example/` would.
  if (!/^[/?][^#]*$/.test(target)) return false

  try {
    const [signature] = parseDictionary(header('signature') ?? '').get(input.label) ?? []
    if (!(signature instanceof ArrayBuffer)) return false
    // In Next.js's sandbox, Node's WebCrypto takes a view of a buffer, but not the buffer itself.
    const bytes = new Uint8Array(signature)
    // The request's own Host header proves nothing, since a replay can keep that too.
    for (const host of hosts) {
      const base = signatureBase(input.member, { method, host, target, header })
      if (base === undefined) return false
      if (await crypto.subtle.verify('Ed25519', key.cryptoKey, bytes, new TextEncoder().encode(base))) return true
    }
  } catch {
    // A header is malformed.
  }
  return false
}
