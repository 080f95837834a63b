import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished } from 'vitest'
import { AGENTS, GOOGLE_LISTS, REAL, snapshotOf, startDns } from './world.js'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const CLI = join(ROOT, 'dist/cli.mjs')

/** `audit` starts at this time, so that the tests' logs never grow too old to judge. */
export const NOW = Date.UTC(2026, 11, 15)
export const setClock = (time) => `data:text/javascript,const{now}=Date,shift=${time}-now();Date.now=()=>now()+shift`

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'botvouch-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export function scratchFile(name, content) {
  const path = join(scratchFolder(), name)
  if (content !== undefined) writeFileSync(path, content)
  return path
}

export async function run(command, args, { input = '', ...options } = {}) {
  const child = spawn(command, args, { cwd: ROOT, ...options })
  child.stdin.on('error', () => {}).end(input)
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
  return { stdout, stderr, code }
}

/** Flags that keep the command on loopback. The common list holds 66.249.66.0 and .1 and one IPv6 prefix. */
export async function offlineFlags({ dns, lists, now = Date.now() } = {}) {
  const snapshot = snapshotOf(
    { [GOOGLE_LISTS.common]: ['66.249.66.0/31', '2001:4860:4801:10::/64'], ...lists },
    Date.now() - now,
  )
  return [
    '--dns-server',
    (dns ?? (await startDns())).address,
    '--ranges',
    scratchFile('ranges.json', JSON.stringify(snapshot)),
  ]
}

export async function botvouch(
  [command, ...args],
  {
    input,
    nodeFlags = [],
    now = ['audit', 'record'].includes(command) ? NOW : Date.now(),
    cwd = ROOT,
    ...options
  } = {},
) {
  const flags = await offlineFlags({ ...options, now })
  return run(process.execPath, [...nodeFlags, '--import', setClock(now), CLI, command, ...flags, ...args], {
    input,
    cwd,
  })
}

export async function auditJson(log, flags = [], options = {}) {
  const { stdout, stderr, code } = await botvouch(
    ['audit', scratchFile('access.log', log), '--json', ...flags],
    options,
  )
  expect(code, stderr).toBe(0)
  return JSON.parse(stdout)
}

export function combined(
  ip,
  { userAgent = AGENTS.desktop, path = '/a', status = 200, time = '01/Dec/2026:10:00:00 +0000', referrer = '-' } = {},
) {
  return `${ip} - - [${time}] "GET ${path} HTTP/1.1" ${status} 512 "${referrer}" "${userAgent}"\n`
}

/** A line of JSON with the usual keys. By default it is the real Googlebot's. */
export const jsonLine = (more) =>
  `${JSON.stringify({ time: '2026-12-02T10:00:00Z', ip: REAL, ua: AGENTS.desktop, path: '/', status: 200, ...more })}\n`
