// A history of the invented shop, in a folder that is removed at exit.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { sampleSnapshot, startSampleDns } from './sample-log.ts'
import { sampleSitemap, sampleWeeks } from './sample-weeks.ts'

const CLI = fileURLToPath(new URL('../../dist/cli.mjs', import.meta.url))
const HOUR = 3_600_000

/** Records the days up to now, with a bad deploy nine hours ago. Returns a function that runs a command there. */
export async function recordSample(days: number): Promise<(...args: string[]) => Promise<void>> {
  const cwd = mkdtempSync(join(tmpdir(), 'botvouch-demo-'))
  process.once('exit', () => rmSync(cwd, { recursive: true }))
  const end = Date.now()
  writeFileSync(join(cwd, 'access.log'), sampleWeeks({ days, end, deployedAt: end - 9 * HOUR }))
  writeFileSync(join(cwd, 'ranges.json'), JSON.stringify(sampleSnapshot(end)))
  writeFileSync(join(cwd, 'rules.json'), JSON.stringify({ 'ai-training': 'refuse' }))
  writeFileSync(join(cwd, 'sitemap.txt'), sampleSitemap())

  async function botvouch(...args: string[]): Promise<void> {
    const env = { ...process.env, BOTVOUCH_HISTORY: '', BOTVOUCH_WEBHOOK: '' }
    const child = spawn(process.execPath, [CLI, ...args], { cwd, env, stdio: 'inherit' })
    const stop = (): boolean => child.kill()
    process.on('SIGINT', stop).on('SIGTERM', stop)
    await once(child, 'close')
    process.off('SIGINT', stop).off('SIGTERM', stop)
  }
  const dns = await startSampleDns()
  await botvouch('record', 'access.log', '--dns-server', dns.address, '--ranges', 'ranges.json')
  dns.stop()
  return botvouch
}
