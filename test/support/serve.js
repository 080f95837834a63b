import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { onTestFinished, vi } from 'vitest'
import { CLI, offlineFlags, scratchFile } from './cli.js'
import { TOKEN } from './doctor.js'
import { get } from './http.js'
import { sleep } from './world.js'

/** Runs `botvouch serve` until the test ends. */
export async function startServe(flags = [], { port = 0, dns, rules, settings, cli = CLI, ...options } = {}) {
  const ruleFlags = rules ? ['--rules', scratchFile('rules.json', JSON.stringify(rules))] : []
  const file = settings === undefined ? undefined : scratchFile('botvouch.yaml', settings)
  if (file) ruleFlags.push('--config', file)
  const args = [cli, 'serve', '--listen', `127.0.0.1:${port}`, ...(await offlineFlags({ dns })), ...ruleFlags, ...flags]
  const child = spawn(process.execPath, args, { env: { BOTVOUCH_DOCTOR_TOKEN: TOKEN }, ...options })
  onTestFinished(() => child.kill('SIGKILL'))
  const output = { stdout: '', stderr: '' }
  for (const name in output) child[name]?.setEncoding('utf8').on('data', (chunk) => (output[name] += chunk))
  const ended = once(child, 'close').then(([code]) => code)

  const findPort = () => /listening on http:\/\/127\.0\.0\.1:(\d+)/.exec(output.stderr)?.[1]
  await vi.waitUntil(() => findPort() || child.exitCode !== null, { timeout: 20_000, interval: 10 })
  if (!findPort()) throw new Error(output.stderr)
  const own = Number(findPort())

  /** Asks as a proxy would, and gives the answer in brief. */
  async function ask(from, { uri = '/page', headers, ...more } = {}) {
    const answer = await get(own, from, { path: '/check', headers: { 'x-forwarded-uri': uri, ...headers }, ...more })
    return `${answer.status} ${answer.headers['botvouch-status']} ${answer.headers['botvouch-crawler']}`
  }
  const visits = () =>
    output.stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))

  /** Writes the settings anew, and waits until serve has read them or refused them. */
  async function reload(text) {
    const reloads = () => output.stderr.split(/read again|stay in use/).length
    const before = reloads()
    writeFileSync(file, text)
    child.kill('SIGHUP')
    await vi.waitUntil(() => reloads() > before, { timeout: 20_000, interval: 10 })
  }
  return { file, reload, child, port: own, output, ended, ask, visits }
}

/** Another process cannot be given a fake clock, so this waits until `perMinute` will not start again for a while. */
export async function awayFromMinutesEnd(marginMs = 5000) {
  const left = 60_000 - (Date.now() % 60_000)
  if (left < marginMs) await sleep(left + 50)
}
