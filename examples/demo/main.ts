// npm run demo [-- --serve]: the Express example, against a DNS server on loopback.
import { EventEmitter, once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { explain, type Visit } from 'botvouch'
import type { BotvouchOptions } from 'botvouch/express'
import { createApp } from '../express.ts'
import { HOST, PORT } from '../start.ts'
import { runDoctor } from './doctor.ts'
import { recordSample } from './history.ts'
import { showOutage } from './outage.ts'
import { googlebotName, SimulatedDns } from './simulated-dns.ts'
import { AGENTS } from './user-agents.ts'

const keepsServing = process.argv.includes('--serve')

const dns = await SimulatedDns.start({
  '66.249.66.2': googlebotName('66.249.66.2'),
  '66.249.66.3': googlebotName('66.249.66.3'),
  '66.249.90.77': 'rate-limited-proxy-66-249-90-77.google.com',
  '203.0.113.2': 'vps.example.net',
})
dns.setPtr('203.0.113.3', googlebotName('66.249.66.1'))

const visits = new EventEmitter<{ visit: [Visit] }>()
const offline: BotvouchOptions = { dns: { servers: [dns.address] }, ranges: false }
const app = createApp({
  ...offline,
  // This script is the only proxy, so no route can have been forgotten.
  strictProxy: true,
  onVisit: (visit) => visits.emit('visit', visit),
})
const server = app.listen(keepsServing ? PORT : 0, HOST)
await once(server, 'listening')
const origin = `http://${HOST}:${(server.address() as AddressInfo).port}/`

visits.on('visit', ({ verdict, statusCode }) => {
  const reason = 'reason' in verdict ? verdict.reason : 'via' in verdict && `via ${verdict.via}`
  console.log(`  ${statusCode} ${verdict.status} (${reason})\n  ${explain(verdict)}`)
})

async function send(who: string, userAgent: string, ip: string): Promise<void> {
  console.log(`\n${who}`)
  await Promise.all([
    once(visits, 'visit'),
    fetch(origin, { headers: { 'user-agent': userAgent, 'x-forwarded-for': ip } }),
  ])
}

console.log('DNS is simulated on loopback, no list is downloaded, and this script plays the proxy.')
await send('Googlebot, desktop', AGENTS.desktop, '66.249.66.1')
await send('Googlebot, smartphone', AGENTS.smartphone, '66.249.66.2')
await send('Mediapartners', AGENTS.mediapartners, '66.249.90.77')
await send('InspectionTool', AGENTS.inspection, '66.249.66.1')
await send('An impostor with no DNS name', AGENTS.desktop, '203.0.113.1')
await send('An impostor on a rented server', AGENTS.desktop, '203.0.113.2')
await send('An impostor with a forged DNS name', AGENTS.desktop, '203.0.113.3')
await send('An impostor with a forged X-Forwarded-For', AGENTS.desktop, '66.249.66.1, 203.0.113.1')
dns.fault = () => 'servfail'
await send('Googlebot from a new address, during a DNS outage', AGENTS.desktop, '66.249.66.3')
await send('Googlebot from a known address, during the outage', AGENTS.desktop, '66.249.66.1')
dns.fault = () => undefined

console.log('\n$ botvouch doctor, with trustProxy: 2 behind one proxy')
await runDoctor({ ...offline, trustProxy: 2 })
console.log("\n$ botvouch doctor, with trustProxy: 'loopback'")
await runDoctor(offline)

console.log('\nAn app with a history. A deploy breaks its pages.')
await showOutage(offline, keepsServing)

console.log('\n$ botvouch record, on an invented fortnight. Nine hours ago, a deploy broke robots.txt.')
const botvouch = await recordSample(14)
console.log('\n$ botvouch alerts, as of yesterday')
await botvouch('alerts', '--at', new Date(Date.now() - 86_400_000).toISOString())
console.log('\n$ botvouch alerts')
await botvouch('alerts')

if (keepsServing) {
  console.log('\nServing until Ctrl+C. Try:')
  for (const ip of ['66.249.66.1', '203.0.113.3'])
    console.log(`  curl -i -A Googlebot -H 'X-Forwarded-For: ${ip}' ${origin}`)
} else {
  server.close()
  dns.stop()
}
