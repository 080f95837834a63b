import { createHash, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { Refusal } from './answer.ts'

const MIN_TOKEN_LENGTH = 16
const LOOPBACK_NAME = /^(?:localhost|127(?:\.\d{1,3}){3}|\[?::1\]?)$/i

/** Throws for a set-up that would show the history to strangers. */
export function checkAccess(listenHost: string, token: string | undefined): void {
  if (token !== undefined && token.length < MIN_TOKEN_LENGTH)
    throw new Error(
      `BOTVOUCH_DASHBOARD_TOKEN must have ${MIN_TOKEN_LENGTH} characters or more. "openssl rand -hex 16" makes one`,
    )
  if (token === undefined && !LOOPBACK_NAME.test(listenHost))
    throw new Error('--listen takes only a loopback address, unless BOTVOUCH_DASHBOARD_TOKEN is set')
}

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest()

/** Throws for a request that may not be answered. */
export function admit({ headers }: IncomingMessage, token: string | undefined): void {
  if (token === undefined) {
    // A web page can point its own name at 127.0.0.1.
    if (LOOPBACK_NAME.test(headers.host?.replace(/:\d+$/, '') ?? '')) return
    throw new Refusal(403, 'The dashboard answers only to localhost, unless BOTVOUCH_DASHBOARD_TOKEN is set.')
  }
  const given = Buffer.from(/^Basic +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '', 'base64').toString()
  if (timingSafeEqual(digestOf(given.slice(given.indexOf(':') + 1)), digestOf(token))) return
  throw new Refusal(401, 'Give the token as the password, with any user name.')
}
