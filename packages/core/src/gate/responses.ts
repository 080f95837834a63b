import { checkKeys, type KeysOf, MINUTE, SECOND, wrongOption } from '../shared/index.ts'

/** An answer that the gate gives in place of the app. */
export interface GateResponse {
  status: number
  headers: Readonly<Record<string, string>>
  body: string
}

/** A response that turns a request away must not be cached, since the next request may be another client's. */
export const UNCACHED_TEXT = { 'cache-control': 'no-store', 'content-type': 'text/plain; charset=utf-8' } as const

export interface RefusalOptions {
  /** Default 403. */
  status?: 402 | 403 | undefined
  /** Plain text for the crawler's operator. */
  message?: string | undefined
}

const REFUSAL_KEYS: KeysOf<RefusalOptions> = { status: true, message: true }
const MAX_MESSAGE_LENGTH = 10_000

// None of these repeats anything from the request.

export const BLOCKED: GateResponse = {
  status: 403,
  headers: UNCACHED_TEXT,
  body: 'Forbidden: this request names a crawler, but does not come from it.\n',
}

export function limited(): GateResponse {
  const secondsLeft = Math.ceil((MINUTE - (Date.now() % MINUTE)) / SECOND)
  const headers = { ...UNCACHED_TEXT, 'retry-after': String(secondsLeft) }
  return { status: 429, headers, body: 'Too many requests: this crawler has used its allowance for this minute.\n' }
}

export function compileRefusal(options: RefusalOptions = {}, license?: string): GateResponse {
  checkKeys('refusal', options, REFUSAL_KEYS)
  const { status = 403 } = options
  if (status !== 402 && status !== 403) throw wrongOption('refusal.status', status, 'Give 402 or 403.')
  const {
    message = `${status === 402 ? 'Payment required' : 'Forbidden'}: this site does not admit this crawler. See /robots.txt.`,
  } = options
  if (typeof message !== 'string' || message.length > MAX_MESSAGE_LENGTH)
    throw wrongOption('refusal.message', message, `Give plain text of ${MAX_MESSAGE_LENGTH} characters at most.`)
  const headers = { ...UNCACHED_TEXT, ...(license && { link: linkTo(license) }) }
  return { status, headers, body: `${message.trimEnd()}\n` }
}

/** Really Simple Licensing knows its own files by this type. */
function linkTo(license: string): string {
  const isRsl = /\.xml$/i.test(new URL(license).pathname)
  return `<${license}>; rel="license"${isRsl ? '; type="application/rsl+xml"' : ''}`
}

/** Escaped, so that it stays one URL in a header and in robots.txt. */
export function readLicense(license: unknown): string | undefined {
  if (license === undefined) return undefined
  if (typeof license === 'string' && /^https?:\/\/\S{1,2000}$/i.test(license) && URL.canParse(license))
    return new URL(license).href
  throw wrongOption('license', license, "Give a whole URL, such as 'https://example.com/license.xml'.")
}
