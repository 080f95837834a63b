import { checkDoctorToken, encodeToken } from '../../../core/src/gate/index.ts'
import { parseAddress, show } from '../../../core/src/shared/index.ts'
import {
  checkAddress,
  checkCache,
  checkForgery,
  checkHealth,
  checkOrigin,
  checkUserAgent,
  describeReply,
  type Reply,
  renderChecklist,
  Site,
} from '../../../doctor/src/index.ts'
import { print, toJson } from '../../../terminal/src/index.ts'

interface DoctorFlags {
  token?: string
  myIp?: string
  origin?: string
  json?: boolean
}

export async function doctor(target: string, flags: DoctorFlags): Promise<void> {
  const { token } = flags
  if (token === undefined) throw new Error("give the app's doctorToken in BOTVOUCH_DOCTOR_TOKEN, or with --token")
  checkDoctorToken('the doctorToken in --token or BOTVOUCH_DOCTOR_TOKEN', token)
  // A site can put the token into anything that it answers.
  const hideToken = (text: string): string =>
    [token, encodeToken(token), JSON.stringify(token).slice(1, -1)].reduce(
      (rest, form) => rest.replaceAll(form, '[token]'),
      text,
    )

  try {
    print(hideToken(await examine(target, token, flags)))
  } catch (cause) {
    throw new Error(hideToken((cause as Error).message), { cause })
  }
}

async function examine(target: string, token: string, flags: DoctorFlags): Promise<string> {
  const url = toUrl('the URL', target)
  const origin = flags.origin === undefined ? undefined : toUrl('--origin', flags.origin)
  const myIp = parseAddress(flags.myIp)
  if (flags.myIp !== undefined && !myIp) throw new Error(`--my-ip ${show(flags.myIp)} is not an IP address`)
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
    ...(origin ? [await checkOrigin(origin, url, token, addressCheck.isInside)] : []),
    ...checkHealth(health),
  ]

  const findings = checks.flatMap((check) => check.findings)
  process.exitCode = findings.length > 0 ? 1 : 0
  if (!flags.json) return renderChecklist(name, answer.address, checks)
  const untested = checks.flatMap(({ title, untested }) => (untested ? `${title}: not tested. ${untested}` : []))
  const report = { v: 1, ok: findings.length === 0, address: answer.address, findings }
  return toJson(untested.length > 0 ? { ...report, untested } : report, 2)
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
