import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, onTestFinished } from 'vitest'
import { connect } from '../../packages/history/src/database/connect.ts'
import { botvouch, CLI, jsonLine, NOW, offlineFlags, run, scratchFile, setClock } from '../support/cli.js'
import { HOUR, times } from '../support/world.js'

export const line = (path, { ago = HOUR, ...more } = {}) => jsonLine({ path, time: NOW - ago, ...more })
export const pages = (from, count) => times(count, (n) => line(`/page/${from + n}`)).join('')
export const logFile = (...parts) => scratchFile('access.log', parts.flat(2).join(''))

function jsonOf({ stdout, stderr, code }, codes = [0]) {
  expect(codes, stderr).toContain(code)
  return JSON.parse(stdout)
}

/** The commands, on one history, at the tests' own time. */
export function commandsOn(place) {
  const flag = ['--history', place]
  const command = (...args) => run(process.execPath, ['--import', setClock(NOW), CLI, ...args, ...flag])
  const report = async (...flags) => jsonOf(await command('report', '--json', ...flags))
  return {
    place,
    command,
    report,
    verified: async () => (await report()).totals.verified,
    record: async (args, options) => jsonOf(await botvouch(['record', ...[args].flat(), '--json', ...flag], options)),
    alerts: async (...flags) => jsonOf(await command('alerts', '--json', ...flags), [0, 1]).alerts,
    async start(...args) {
      const child = spawn(process.execPath, [
        '--import',
        setClock(NOW),
        CLI,
        ...args,
        ...flag,
        ...(await offlineFlags({ now: NOW })),
      ])
      onTestFinished(() => child.kill('SIGKILL'))
      const output = { stdout: '', stderr: '' }
      for (const name in output) child[name].on('data', (chunk) => (output[name] += chunk))
      return { child, output, ended: once(child, 'close').then(([code]) => code) }
    },
  }
}

export async function rowsOf(place, sql) {
  const database = await connect(place, false)
  return database.read((db) => db.rows(sql)).finally(() => database.close())
}

export async function runSql(place, sql) {
  const database = await connect(place, true)
  await database.write((db) => db.run(sql)).finally(() => database.close())
}
