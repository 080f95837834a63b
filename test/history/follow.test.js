import { appendFileSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { scratchFile } from '../support/cli.js'
import { listen } from '../support/http.js'
import { MINUTE, times } from '../support/world.js'
import { commandsOn, line, logFile, pages } from './support.js'

const PATIENT = { timeout: 20_000, interval: 200 }

async function following(...args) {
  const { start, verified } = commandsOn(scratchFile('botvouch.db'))
  const running = await start('record', '--follow', ...args)
  const reaches = (count) => expect.poll(() => verified().catch(() => 0), PATIENT).toBe(count)
  function whileStopped(work) {
    running.child.kill('SIGSTOP')
    work()
    running.child.kill('SIGCONT')
  }
  return { ...running, reaches, whileStopped }
}

test('the end of a log is found in its compressed copy, also while that is half written', async () => {
  const log = logFile(pages(0, 2))
  const { reaches, whileStopped, output } = await following(log)
  await reaches(2)
  const packed = gzipSync(pages(0, 5), { level: 0 })
  whileStopped(() => {
    writeFileSync(`${log}-20261215.gz`, packed.subarray(0, -40))
    writeFileSync(log, pages(5, 1))
  })
  await reaches(5)
  appendFileSync(`${log}-20261215.gz`, packed.subarray(-40))
  await reaches(6)
  expect(output.stderr).toBe('')
})

test('a whole file that came and went between two looks is found, and a neighbour is left alone', async () => {
  const log = logFile(pages(0, 1))
  const { reaches, whileStopped, child, ended, output } = await following(log, '--json')
  await reaches(1)
  whileStopped(() => {
    appendFileSync(log, pages(1, 1))
    renameSync(log, `${log}.2`)
    writeFileSync(`${log}.1.gz`, gzipSync(pages(2, 2)))
    writeFileSync(log, pages(4, 1))
    writeFileSync(join(dirname(log), 'access-blog.log'), pages(100, 1))
  })
  await reaches(5)
  child.kill()
  expect([await ended, JSON.parse(output.stdout).added]).toEqual([0, 5])
})

test('a pattern waits for its first file, finds new ones, and goes on beside one that is no log', async () => {
  const folder = dirname(scratchFile('unused'))
  const { reaches, child, ended, output } = await following(join(folder, '*.log'))
  await expect.poll(() => output.stderr, PATIENT).toContain('yet')
  writeFileSync(join(folder, '2026-12-14.log'), pages(0, 2))
  writeFileSync(join(folder, 'error.log'), 'open() failed\n'.repeat(30))
  await reaches(2)
  rmSync(join(folder, '2026-12-14.log'))
  writeFileSync(join(folder, '2026-12-15.log'), pages(2, 3))
  await reaches(5)
  child.kill()
  expect([await ended, output.stderr.match(/error\.log is in no known/g).length]).toEqual([2, 1])
})

test('a truncation with no copy is told', async () => {
  const log = logFile(pages(0, 2))
  const { reaches, output } = await following(log)
  await reaches(2)
  truncateSync(log)
  await expect.poll(() => output.stderr, PATIENT).toContain('may be lost')
  expect(readFileSync(log, 'utf8')).toBe('')
})

test("a pipe's lines are stored as they come, a webhook is told, and the pipe's end ends it", async () => {
  const posts = []
  const port = await listen(async (req, res) => posts.push(JSON.parse(await text(req)).text) && res.end())
  const { child, ended, reaches } = await following('-', '--webhook', `http://127.0.0.1:${port}`)
  child.stdin.write(pages(0, 2))
  await reaches(2)
  child.stdin.write(times(10, (n) => line(`/${n}`, { status: 503, ago: MINUTE })).join(''))
  await expect.poll(() => posts.join(), PATIENT).toContain('Alert (search-errors)')
  child.stdin.end(pages(2, 1))
  expect(await ended).toBe(0)
  await reaches(13)
})
