// Express in block mode and with a history, which gives its verdicts as `botvouch serve` does.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import express from 'express'
import { botvouch } from '../../dist/express.mjs'
import { openHistory } from '../../dist/history.mjs'

const [dnsServer, timeoutMs] = process.argv.slice(2)
const folder = mkdtempSync(join(tmpdir(), 'botvouch-soak-'))
process.once('exit', () => rmSync(folder, { recursive: true }))
const history = openHistory(join(folder, 'botvouch.db'))

const server = express()
  .use(botvouch({ mode: 'block', trustProxy: 'loopback', timeoutMs, dns: { servers: [dnsServer] }, history }))
  .use((req, res) => res.set('Botvouch-Status', req.botVerdict.status).end())
  .listen(0, '127.0.0.1', () => console.error(`http://127.0.0.1:${server.address().port}`))
