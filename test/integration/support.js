import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { dirname, join } from 'node:path'
import { expect, inject, onTestFinished, vi } from 'vitest'
import { run, scratchFolder } from '../support/cli.js'

import { freePort } from '../support/servers.js'

export { freePort }

/** Debian keeps servers in sbin, and no tool may phone home. */
export const ENV = {
  ...process.env,
  PATH: `${process.env.PATH}:/usr/sbin`,
  NODE_ENV: undefined,
  NEXT_TELEMETRY_DISABLED: '1',
  DENO_NO_UPDATE_CHECK: '1',
  DO_NOT_TRACK: '1',
}

export async function succeed(cwd, command, ...args) {
  const { code, stdout, stderr } = await run(command, args, { cwd, env: ENV })
  expect(code, `${command} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0)
  return stdout
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
}

/** A project outside the checkout, with botvouch installed. `lockedBy` is a folder with a package and its lockfile. */
export async function newProject({ source = inject('tarball'), lockedBy, packages = [] } = {}) {
  const folder = mkdtempSync(join(inject('workspace'), 'project-'))
  if (lockedBy) cpSync(new URL(lockedBy, import.meta.url), folder, { recursive: true })
  else writeFiles(folder, { 'package.json': '{"private":true}' })
  await succeed(folder, 'npm', 'install', '--prefer-offline', source, ...packages)
  return folder
}

/** Runs a program until the test ends, and waits for it to listen. A missing program fails the test. */
export async function startServer(port, command, args, { env, ...options } = {}) {
  const child = spawn(command, args, { env: { ...ENV, ...env }, ...options })
  const output = []
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => output.push(chunk))
  await once(child, 'spawn')
  const exited = once(child, 'exit')
  const stop = (signal) => child.kill(signal) && exited
  onTestFinished(() => stop('SIGTERM'))

  const probe = async () => {
    const socket = connect(port, '127.0.0.1')
    await once(socket, 'connect').catch(() => expect.fail(`${command} is not listening:\n${output.join('')}`))
    socket.destroy()
  }
  await vi.waitFor(probe, { timeout: 60_000 })
  return { stop, output: () => output.join('') }
}

/** Returns its port. */
export async function startPhp() {
  const [folder, port] = [scratchFolder(), await freePort()]
  const pool = `[www]\nlisten = 127.0.0.1:${port}\npm = static\npm.max_children = 2\n`
  writeFiles(folder, { 'fpm.conf': `[global]\nerror_log = ${folder}/log\n${pool}` })
  const program = readdirSync('/usr/sbin').find((name) => name.startsWith('php-fpm')) ?? 'php-fpm'
  await startServer(port, program, ['--nodaemonize', '--allow-to-run-as-root', '-n', '-y', join(folder, 'fpm.conf')])
  return port
}

export const startRedis = (port) =>
  startServer(port, 'redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', ''], { cwd: scratchFolder() })
