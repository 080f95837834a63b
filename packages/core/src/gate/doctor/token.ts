const MIN_LENGTH = 16
const MAX_LENGTH = 256

/** The error does not show the value, which is a secret. */
export function checkDoctorToken(name: string, token: unknown): asserts token is string {
  if (typeof token === 'string' && token.length >= MIN_LENGTH && token.length <= MAX_LENGTH) return
  throw new TypeError(
    `botvouch: ${name} must be a string of ${MIN_LENGTH} to ${MAX_LENGTH} characters. "openssl rand -hex 16" makes one.`,
  )
}

/** The comparison's time depends only on `expected`. Edge runtimes have no `timingSafeEqual`, and WebCrypto would cost a promise. */
export function isSameToken(given: string, expected: string): boolean {
  let difference = given.length ^ expected.length
  for (let at = 0; at < expected.length; at++) difference |= given.charCodeAt(at) ^ expected.charCodeAt(at)
  return difference === 0
}

/** Stands for the token until it expires, so that the token itself never travels over plain HTTP. */
export async function temporaryToken(token: string, expires: number): Promise<string> {
  const bytesOf = (text: string) => new TextEncoder().encode(text)
  const key = await crypto.subtle.importKey('raw', bytesOf(token), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign'])
  const signature = new Uint8Array(await crypto.subtle.sign('HMAC', key, bytesOf(String(expires))))
  return `until-${expires}-${Array.from(signature, (byte) => byte.toString(16).padStart(2, '0')).join('')}`
}

export async function isTemporaryToken(given: string, token: string): Promise<boolean> {
  const expires = Number(/^until-(\d+)-/.exec(given)?.[1])
  return expires > Date.now() && isSameToken(given, await temporaryToken(token, expires))
}
