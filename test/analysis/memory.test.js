// Long lines must not exhaust a small heap.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { botvouch, combined, scratchFile, scratchFolder } from '../support/cli.js'
import { REAL, REAL_2, startDns, times } from '../support/world.js'

const nodeFlags = ['--max-old-space-size=128']
const longLines = (count, length, ip) =>
  times(count, (n) => combined(ip, { path: `/${n}/${'a'.repeat(length)}` })).join('')

test.for([
  [20_000, 7500],
  [170, 900_000],
])('%d lines with URLs of %d characters wait for slow DNS', async ([count, length]) => {
  const dns = await startDns()
  dns.delayMs = 1000
  const log = scratchFile('access.log', longLines(count, length, REAL_2))
  const { stdout, stderr } = await botvouch(['audit', log, '--json'], { dns, nodeFlags })
  expect(stdout && JSON.parse(stdout).totals.verified, stderr).toBe(count)
})

test('--urls refuses more than the heap holds, and leaves no file', async () => {
  const [log, folder] = [scratchFile('access.log', longLines(170, 900_000, REAL)), scratchFolder()]
  const { code, stderr } = await botvouch(['audit', log, '--urls', join(folder, 'urls.csv')], { nodeFlags })
  expect([code, readdirSync(folder)]).toEqual([2, []])
  expect(stderr).toMatch(/^botvouch: --urls needs over .* of memory/)
})
