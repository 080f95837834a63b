import { temporaryToken } from '../../core/src/gate/index.ts'
import { type Address, MINUTE } from '../../core/src/shared/index.ts'
import { checkAddress } from './address-check.ts'
import type { Check } from './check.ts'
import { checkForgery } from './forgery-check.ts'
import { describeReply, isCertificateError } from './reply-text.ts'
import { Site } from './site.ts'

/** Long enough for a run, even if the app's clock is some minutes ahead. */
const TEMPORARY_TOKEN_MS = 10 * MINUTE

/** HTTP and HTTPS often have separate blocks in a proxy, and one of them may have been forgotten. */
export async function checkOtherScheme(given: URL, token: string, myIp: Address | undefined): Promise<Check> {
  const url = Object.assign(new URL(given), { protocol: given.protocol === 'https:' ? 'http:' : 'https:' })
  const title = `${url.origin} is as safe`
  const isPlain = url.protocol === 'http:'
  if (isPlain) Object.assign(url, { username: '', password: '', search: '' })
  const site = new Site(url, isPlain ? await temporaryToken(token, Date.now() + TEMPORARY_TOKEN_MS) : token)
  const reply = await site.connect()

  if (reply.answer) {
    const addressCheck = checkAddress(reply, reply.answer, myIp)
    const { findings, untested } = await checkForgery(site, reply.answer, addressCheck)
    const all = [...addressCheck.findings, ...findings].filter(({ code }) => code !== 'inside')
    return {
      title,
      untested,
      findings: all.map(({ code, message }) => ({ code, message: `At ${url.origin}: ${message}` })),
    }
  }
  if (isCertificateError(reply)) return { title, findings: [], untested: `It was not tried: ${describeReply(reply)}.` }

  // The random path gets a 404 from any site, so only the URL itself shows whether pages are served here.
  const home = reply.error ? reply : await site.askAsVisitor()
  if (home.status !== 200) return { title, findings: [], note: `It serves no page: ${describeReply(home)}.` }
  const message = `${url.origin} serves pages, but botvouch does not answer there, so impostors pass and a visitor's own verdict may reach the site. Redirect it to ${given.origin}, or check its requests too. An app older than botvouch 0.4 gives this finding over HTTP.`
  return { title, findings: [{ code: 'scheme-unchecked', message }] }
}
