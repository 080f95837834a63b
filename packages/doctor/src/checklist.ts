import { printable } from '../../core/src/shared/index.ts'
import { plural } from '../../terminal/src/index.ts'
import type { Check } from './check.ts'

/** So that 50 lists that fail for one reason do not fill the screen. */
const FINDINGS_SHOWN = 5

/** The doctor's result for a terminal. */
export function renderChecklist(url: string, address: string | undefined, checks: Check[]): string {
  const lines = [
    address ? `${url} takes ${address} for the client.` : `${url} finds no address for the client.`,
    '',
    ...checks.flatMap(renderCheck),
    '',
    conclusion(url, checks),
  ]
  return lines.map(printable).join('\n')
}

function renderCheck({ title, findings, untested, note }: Check): string[] {
  if (findings.length === 0) {
    return [[untested ? 'UNTESTED' : 'ok      ', `${title}.`, untested ?? note].filter(Boolean).join(' ')]
  }
  const details = findings.slice(0, FINDINGS_SHOWN).map(({ code, message }) => `${code}: ${message}`)
  if (findings.length > FINDINGS_SHOWN) details.push(`… --json shows ${findings.length - FINDINGS_SHOWN} more.`)
  return [`FAILED   ${title}.`, ...details.map((detail) => `         ${detail}`)]
}

function conclusion(url: string, checks: Check[]): string {
  const findings = checks.flatMap((check) => check.findings).length
  if (findings > 0) return `${plural(findings, 'finding')}. Run the doctor again after each fix.`
  if (checks.some(({ untested }) => untested))
    return 'No findings, but not every test could be made. Run the doctor again.'
  return `No findings. strictProxy: true is safe for ${url}. Each other route to the app, such as another host name or CDN, needs its own run.`
}
