// Express in block mode, which gives its verdicts as `botvouch serve` does.
import express from 'express'
import { botvouch } from '../../dist/express.mjs'

const [dnsServer, timeoutMs] = process.argv.slice(2)

const server = express()
  .use(botvouch({ mode: 'block', trustProxy: 'loopback', timeoutMs, dns: { servers: [dnsServer] }, onVisit() {} }))
  .use((req, res) => res.set('Botvouch-Status', req.botVerdict.status).end())
  .listen(0, '127.0.0.1', () => console.error(`http://127.0.0.1:${server.address().port}`))
