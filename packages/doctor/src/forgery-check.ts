import { type DoctorAnswer, NGINX_FORWARDED_FOR } from '../../core/src/gate/index.ts'
import type { AddressCheck } from './address-check.ts'
import { trustOf } from './answer.ts'
import type { Check, Finding } from './check.ts'
import { believedHeader, forgeEachHeader, type Probe, proxyAppended } from './forgery.ts'
import { describeReply } from './reply-text.ts'
import type { Reply, Site } from './site.ts'
import { trustAdvice } from './trust-advice.ts'

/** Whether a header that a visitor writes can change the address that the app finds. */
export async function checkForgery(
  site: Site,
  honest: DoctorAnswer,
  { visitor, isInside }: AddressCheck,
): Promise<Check> {
  const probes = await forgeEachHeader(site)
  const findings = new Map<string, Finding>()
  for (const probe of probes) {
    const { answer } = probe.reply
    const believed = believedHeader(probe)
    // Hiding the address is enough to get past block mode.
    const hides = honest.address !== undefined && answer?.address === undefined && probe.headers.length === 1
    const header = believed ?? (hides ? probe.headers[0] : undefined)
    if (!answer || !header || findings.has(header)) continue
    // The app trusts the doctor's private address as a proxy, and rightly believes what that proxy says.
    if (isInside && header === 'x-forwarded-for' && proxyAppended(answer) && !trustOf(honest.trustProxy)?.hops) continue

    const effect = believed ? 'choose its own address, and so pass for Googlebot' : 'hide its address from the app'
    const fix = fixFor(header, probe, answer, trustAdvice(honest, visitor))
    const message = `A visitor who sends ${headerName(header)}${probe.form.phrase} can ${effect}. ${fix}`
    findings.set(header, { code: 'forgeable', message })
  }

  const unanswered = probes.filter(({ reply }) => !reply.answer)
  const failed = unanswered.filter(({ reply }) => !isRejection(reply))
  return {
    title: 'Forged headers do not change the address',
    findings: [...findings.values()],
    untested: failed[0] && `${failed.length} of ${probes.length} requests failed: ${describeReply(failed[0].reply)}.`,
    note: `${probes.length} requests${unanswered.length > 0 ? `, of which a proxy rejected ${unanswered.length}` : ''}.`,
  }
}

/** A proxy that refuses a forged header is safe from it. A time-out, a rate limit or a server error shows nothing. */
const isRejection = ({ status = 0 }: Reply): boolean =>
  status >= 400 && status < 500 && ![404, 408, 429].includes(status)

function fixFor(header: string, { form }: Probe, answer: DoctorAnswer, advice: string | undefined): string {
  const name = headerName(header)
  if (header === 'x-forwarded-for' && proxyAppended(answer)) {
    const cause = answer.hasIpOption
      ? 'The ip option reads entries that the visitor wrote.'
      : 'trustProxy trusts more hops than there are.'
    return `${cause} ${advice ?? 'Trust only the proxies that you run.'}`
  }
  if (header === 'x-forwarded-for') {
    return form.phrase
      ? `A proxy passes that form on. Have the first proxy replace the header. In nginx: proxy_set_header ${name} $remote_addr;`
      : `No proxy adds the client to it. With no proxy, set trustProxy: false. In nginx, add: ${NGINX_FORWARDED_FOR}`
  }
  const reader = answer.hasIpOption
    ? 'The ip option reads that header'
    : 'trustProxy names a platform that sets that header'
  const overwrite = `Have the first proxy overwrite it. In nginx: proxy_set_header ${name} $remote_addr;`
  return `${reader}, but no proxy overwrites it. ${advice?.includes('trustProxy: ') ? advice : overwrite}`
}

/** As people write it: `X-Real-IP`. */
export const headerName = (header: string): string =>
  header.replace(/\b(?:ip|cf)\b|\b[a-z]/g, (part) => part.toUpperCase())
