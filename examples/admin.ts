// A stand-in for your app's own login.
import { createHash, timingSafeEqual } from 'node:crypto'

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest()

export const ASK_FOR_PASSWORD = { 'www-authenticate': 'Basic realm="admin"' }

/** The user is "admin". With no ADMIN_PASSWORD, nobody is let in. */
export function isAdmin(authorization: string | undefined): boolean {
  const password = process.env.ADMIN_PASSWORD
  return !!password && timingSafeEqual(digestOf(authorization ?? ''), digestOf(`Basic ${btoa(`admin:${password}`)}`))
}
