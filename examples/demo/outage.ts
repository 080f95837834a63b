// The Express example with a history, while a deploy breaks its pages.
import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { BotvouchOptions } from 'botvouch/express'
import { type AlertEvent, openHistory } from 'botvouch/history'
import { createApp } from '../express-history.ts'
import { HOST } from '../start.ts'
import { AGENTS } from './user-agents.ts'

/** With `keepsServing`, the app goes on, and its dashboard can be opened. */
export async function showOutage(options: BotvouchOptions, keepsServing: boolean): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'botvouch-demo-'))
  process.once('exit', () => rmSync(folder, { recursive: true }))
  const password = randomUUID().slice(0, 8)
  process.env.ADMIN_PASSWORD = password
  const alerts = new EventEmitter<{ alert: [AlertEvent] }>()
  const history = openHistory(join(folder, 'botvouch.db'), { onAlert: (alert) => alerts.emit('alert', alert) })
  const server = createApp(history, options).listen(0, HOST)
  await once(server, 'listening')
  const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`

  const told = once(alerts, 'alert')
  const headers = { 'user-agent': AGENTS.smartphone, 'x-forwarded-for': '66.249.66.1' }
  const statuses = []
  for (const path of ['/', '/about', ...Array.from({ length: 10 }, (_, n) => `/broken/${n}`)])
    statuses.push((await fetch(origin + path, { headers })).status)
  console.log(`  Googlebot gets ${statuses.join(' ')}`)
  const [{ code, message }] = await told
  console.log(`  onAlert: ${code}: ${message}`)

  const asAdmin = { authorization: `Basic ${btoa(`admin:${password}`)}` }
  const { lead } = (await (await fetch(`${origin}/admin/bots/api/view`, { headers: asAdmin })).json()) as {
    lead: string
  }
  console.log(`  /admin/bots: ${lead}`)
  if (keepsServing) console.log(`  Open ${origin}/admin/bots as admin, with the password ${password}`)
  else await Promise.all([server.close(), history.close()])
}
