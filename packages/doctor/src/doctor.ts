import { checkDoctorToken, encodeToken } from '../../core/src/gate/index.ts'
import { parseAddress, show } from '../../core/src/shared/index.ts'
import { toJson } from '../../terminal/src/index.ts'
import { checkAddress } from './address-check.ts'
import { renderChecklist } from './checklist.ts'
import { checkForgery } from './forgery-check.ts'
import { checkOrigin } from './origin-check.ts'
import { describeReply } from './reply-text.ts'
import { checkOtherScheme } from './scheme-check.ts'
import { type Reply, Site } from './site.ts'
import { checkCache, checkHealth, checkUserAgent } from './site-checks.ts'

export interface DoctorOptions {
  token?: string
  myIp?: string
  origin?: string
  json?: boolean
}

/** What to print, and whether nothing was found. */
interface Diagnosis {
  text: string
  ok: boolean
}

export async function runDoctor(target: string, options: DoctorOptions): Promise<Diagnosis> {
  const { token } = options
  if (token === undefined) throw new Error("give the app's doctorToken in BOTVOUCH_DOCTOR_TOKEN, or with --token")
  checkDoctorToken('the doctorToken in --token or BOTVOUCH_DOCTOR_TOKEN', token)
  // A site can put the token into anything that it answers.
  const hideToken = (text: string): string =>
    [token, encodeToken(token), JSON.stringify(token).slice(1, -1)].reduce(
      (rest, form) => rest.replaceAll(form, '[token]'),
      text,
    )

  try {
    const { text, ok } = await examine(target, token, options)
    return { text: hideToken(text), ok }
  } catch (cause) {
    throw new Error(hideToken((cause as Error).message), { cause })
  }
}

async function examine(target: string, token: string, options: DoctorOptions): Promise<Diagnosis> {
  const url = toUrl('the URL', target)
  const origin = options.origin === undefined ? undefined : toUrl('--origin', options.origin)
  const myIp = parseAddress(options.myIp)
  if (options.myIp !== undefined && !myIp) throw new Error(`--my-ip ${show(options.myIp)} is not an IP address`)
  // Without its query and password.
  const name = url.origin + url.pathname

  const site = new Site(url, token)
  const first = await site.connect()
  if (!first.answer) throw new Error(`no adapter answered at ${name}: ${describeReply(first)}. ${nextStep(first)}`)
  const health = await site.askHealth()
  const answer = health.answer ?? first.answer

  const addressCheck = checkAddress(first, answer, myIp)
  const checks = [
    addressCheck,
    await checkForgery(site, answer, addressCheck),
    checkUserAgent(answer),
    await checkCache(site),
    // A URL with a port of its own does not tell the other scheme's port.
    ...(url.port ? [] : [await checkOtherScheme(url, token, myIp)]),
    ...(origin ? [await checkOrigin(origin, url, token, addressCheck.isInside)] : []),
    ...checkHealth(health),
  ]

  const findings = checks.flatMap((check) => check.findings)
  const ok = findings.length === 0
  if (!options.json) return { ok, text: renderChecklist(name, answer.address, checks) }
  const untested = checks.flatMap(({ title, untested }) => (untested ? `${title}: not tested. ${untested}` : []))
  const report = { v: 1, ok, address: answer.address, findings }
  return { ok, text: toJson(untested.length > 0 ? { ...report, untested } : report, 2) }
}

function nextStep({ error, location }: Reply): string {
  if (error) return 'So doctorToken could not be tried'
  if (location)
    return 'The token follows no such redirect. Give the final URL, and check that doctorToken is the same there'
  return "Check that the app's doctorToken is this token, and that the adapter runs for every path under that URL"
}

function toUrl(name: string, text: string): URL {
  const whole = text.includes('://') ? text : `https://${text}`
  if (/^https?:/i.test(whole) && URL.canParse(whole)) return new URL(whole)
  throw new Error(`${name} cannot be ${show(text)}. Give one such as https://example.com/`)
}
