import { trustOf } from './answer.ts'
import type { Check } from './check.ts'
import { believedHeader, forgeAllHeaders } from './forgery.ts'
import { headerName } from './forgery-check.ts'
import { describeReply, isCertificateError } from './reply-text.ts'
import { Site } from './site.ts'

const TITLE = 'The origin cannot be used to forge an address'

/** Whether someone who goes around the proxy, straight to the app, is believed. */
export async function checkOrigin(origin: URL, siteUrl: URL, token: string, isInside: boolean): Promise<Check> {
  let site = new Site(origin, token)
  let reply = await site.connect()
  // A server with many sites, or with the site's certificate, answers only to the site's own name.
  if (!reply.answer && (reply.status !== undefined || origin.protocol === 'https:')) {
    const byName = new Site(origin, token, siteUrl.host)
    const second = await byName.connect()
    if (second.answer || reply.error) [site, reply] = [byName, second]
  }
  // Passing would be wrong: an attacker ignores the certificate.
  if (isCertificateError(reply)) throw new Error(`cannot test --origin ${origin.origin}: ${describeReply(reply)}`)
  if (!reply.answer)
    return { title: TITLE, findings: [], note: `The app does not answer there: ${describeReply(reply)}.` }

  const header = (await forgeAllHeaders(site)).map(believedHeader).find(Boolean)
  if (!header) return { title: TITLE, findings: [], note: 'It answers, but believes no forged header.' }
  const trust = trustOf(reply.answer.trustProxy)
  if (isInside && trust?.proxies)
    return { title: TITLE, findings: [], untested: 'The doctor runs at an address that the app trusts.' }
  const message = `${origin.origin} answers around the proxy and believes a forged ${headerName(header)}, so anyone who can reach it can pass for Googlebot. Make the app listen on 127.0.0.1, or let only the proxy through the firewall.`
  return { title: TITLE, findings: [{ code: 'origin-reachable', message }] }
}
