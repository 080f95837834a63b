import { expect, test, vi } from 'vitest'
import { scratchFolder } from '../support/cli.js'
import { outcome } from '../support/http.js'
import { googlebotName, sleep, startDns } from '../support/world.js'
import { freePort, startServer, succeed } from './support.js'

test('four processes share evidence, and ride out a restart of Redis', async () => {
  const [dns, redisPort, folder] = [await startDns(), await freePort(), scratchFolder()]
  const startRedis = () =>
    startServer(redisPort, 'redis-server', ['--bind', '127.0.0.1', '--port', redisPort, '--save', ''], { cwd: folder })
  const redis = await startRedis()
  const fleet = []
  for (const client of ['node-redis', 'ioredis', 'node-redis', 'ioredis']) {
    const port = await freePort()
    fleet.push({
      port,
      ...(await startServer(port, process.execPath, [
        'test/integration/fleet-member.js',
        client,
        port,
        redisPort,
        dns.address,
      ])),
    })
  }

  let addresses = 0
  function newVisitor(isReal) {
    const ip = `2001:db8::${(++addresses).toString(16)}`
    if (isReal) dns.addHost(ip, googlebotName(ip))
    return { ip, expected: isReal ? 'verified dns' : 403 }
  }

  async function expectSharing() {
    for (const [index, first] of fleet.entries()) {
      const { ip, expected } = newVisitor(index < 2)
      expect(await outcome(first.port, ip)).toBe(expected)
      const ttl = Number(await succeed(folder, 'redis-cli', '-p', redisPort, 'pttl', `botvouch:v1:dns:${ip}`))
      expect(Math.ceil(ttl / 60_000)).toBe(index < 2 ? 24 * 60 : 10)
      const asked = dns.queries
      for (const { port } of fleet) expect(await outcome(port, ip)).toBe(expected)
      expect(dns.queries).toBe(asked)
    }
  }

  async function traffic() {
    for (let n = 0; n < 200; n++) {
      const { ip, expected } = newVisitor(n % 3 === 0)
      expect(await outcome(fleet[n % 4].port, ip)).toBe(expected)
      await sleep(10)
    }
  }

  async function restart() {
    await sleep(300)
    await redis.stop('SIGKILL')
    await sleep(1000)
    await startRedis()
  }

  await expectSharing()
  await Promise.all([traffic(), restart()])
  for (const { output } of fleet) expect(output()).toContain('[store-failed]')
  await vi.waitFor(expectSharing, { timeout: 20_000, interval: 500 })
})
