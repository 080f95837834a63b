// `botvouch serve --redis`, installed as a user would.
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { awayFromMinutesEnd, startServe } from '../support/serve.js'
import { IMPOSTOR, REAL, REAL_2, startDns } from '../support/world.js'
import { freePort, newProject, startRedis } from './support.js'

const [PASS, LIMIT] = ['200 verified googlebot', '429 verified googlebot']

describe('with no Redis client installed', () => {
  let folder
  beforeAll(async () => {
    folder = await newProject()
  })

  const startTwo = (url, options) => {
    const cli = join(folder, 'node_modules/botvouch/dist/cli.mjs')
    const start = () =>
      startServe(['--mode', 'block', '--redis', url], { rules: { googlebot: { perMinute: 2 } }, cli, ...options })
    return Promise.all([start(), start()])
  }

  test('two instances share evidence and counts', async () => {
    const [port, dns] = [await freePort(), await startDns()]
    await startRedis(port)
    const [a, b] = await startTwo(`redis://127.0.0.1:${port}`, { dns })
    await awayFromMinutesEnd()
    expect([await a.ask(REAL_2), await b.ask(REAL_2), dns.queries]).toEqual([PASS, PASS, 2])
    expect([await a.ask(REAL), await b.ask(REAL)]).toEqual([LIMIT, LIMIT])
    a.child.kill()
    expect(await a.ended).toBe(0)
  })

  test('it starts without Redis, says so once, and connects later', async () => {
    const [port, dns] = [await freePort(), await startDns()]
    const [a, b] = await startTwo(`redis://127.0.0.1:${port}`, { dns })
    expect([await a.ask(REAL), await a.ask(IMPOSTOR)]).toEqual([PASS, '403 spoofed googlebot'])
    const redis = await startRedis(port)
    let n = 20
    async function queriesOfSecond() {
      const ip = `203.0.113.${n++}`
      await a.ask(ip)
      const before = dns.queries
      await b.ask(ip)
      return dns.queries - before
    }
    await expect.poll(queriesOfSecond, { timeout: 20_000, interval: 200 }).toBe(0)
    expect(a.output.stderr.match(/Redis failed/g)).toHaveLength(1)

    await redis.stop('SIGKILL')
    expect(await b.ask('203.0.113.1')).toBe('403 spoofed googlebot')
  })

  test('a wrong password is named, and not shown', async () => {
    const port = await freePort()
    await startRedis(port)
    const [a] = await startTwo(`redis://nobody:secret@127.0.0.1:${port}`)
    expect([await a.ask(REAL), a.output.stderr]).toEqual([PASS, expect.stringContaining('WRONGPASS')])
    expect(a.output.stderr).not.toContain('secret')
  })
})
