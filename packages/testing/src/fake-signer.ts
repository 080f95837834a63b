import type { webcrypto as WebCrypto } from 'node:crypto'
import { SECOND, wrongOption } from '../../core/src/shared/index.ts'

export interface FakeSigner {
  /** Give this to `webBotAuth()`. It answers for every signer's directory, with one made-up key. */
  fetch: typeof fetch
  /** The headers of a signed request for this URL, valid for five minutes. The defaults are `GET` and `https://chatgpt.com`. */
  sign(url: string | URL, options?: { method?: string; origin?: string }): Promise<Record<string, string>>
}

const KEY_ID = 'fake'
const LIFE_SECONDS = 300

/**
 * Signs requests for your tests, in the name of any signer. It does no I/O.
 *
 * @example
 * const signer = fakeSigner()
 * app.use(botvouch({ signatures: webBotAuth({ hosts: ['example.com'], fetch: signer.fetch }) }))
 * const headers = await signer.sign('https://example.com/page')
 */
export function fakeSigner(): FakeSigner {
  let generated: Promise<WebCrypto.CryptoKeyPair> | undefined
  const keyPair = (): Promise<WebCrypto.CryptoKeyPair> => {
    generated ??= crypto.subtle.generateKey('Ed25519', true, ['sign', 'verify']) as Promise<WebCrypto.CryptoKeyPair>
    return generated
  }

  return {
    async fetch() {
      const key = await crypto.subtle.exportKey('jwk', (await keyPair()).publicKey)
      return Response.json({ keys: [{ ...key, kid: KEY_ID }] })
    },
    async sign(url, { method = 'GET', origin = 'https://chatgpt.com' } = {}) {
      if (!URL.canParse(String(url)) || new URL(url).protocol !== 'https:') {
        throw wrongOption('the URL to sign', String(url), "Give the public URL, such as 'https://example.com/page'.")
      }
      const { host, pathname } = new URL(url)
      const agent = `"${origin}"`
      const covered = Object.entries({
        '@authority': host,
        '@method': method.toUpperCase(),
        '@path': pathname,
        'signature-agent': agent,
      })
      const created = Math.floor(Date.now() / SECOND)
      const input = `(${covered.map(([name]) => `"${name}"`).join(' ')});created=${created};expires=${created + LIFE_SECONDS};keyid="${KEY_ID}";tag="web-bot-auth"`
      const base = [...covered, ['@signature-params', input]].map(([name, value]) => `"${name}": ${value}`).join('\n')
      const bytes = await crypto.subtle.sign('Ed25519', (await keyPair()).privateKey, new TextEncoder().encode(base))
      const signature = btoa(String.fromCharCode(...new Uint8Array(bytes)))
      return { 'signature-agent': agent, 'signature-input': `sig1=${input}`, signature: `sig1=:${signature}:` }
    },
  }
}
