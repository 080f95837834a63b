// The doctor finds the other scheme on its usual port, so these tests need ports 80 and 443 of a loopback address.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createServer as createSecureServer } from 'node:https'
import { botvouch } from 'botvouch/express'
import express from 'express'
import { describe, expect, onTestFinished, test } from 'vitest'
import { CLI, run, scratchFolder } from '../support/cli.js'
import { ME, TOKEN } from '../support/doctor.js'
import { offline } from '../support/world.js'
import { succeed } from './support.js'

const HOST = '127.0.44.3'

/** An app behind a proxy that appends the doctor's public address. */
async function appWith(trustProxy) {
  const { options } = await offline({ trustProxy, doctorToken: TOKEN })
  const app = express().use(botvouch(options))
  return (req, res) => {
    req.headers['x-forwarded-for'] = [req.headers['x-forwarded-for'], ME].filter(Boolean).join()
    app(req, res)
  }
}

async function examine(overHttp) {
  const folder = scratchFolder()
  const key = '-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=site -addext'
  await succeed(folder, 'openssl', 'req', '-x509', ...key.split(' '), `subjectAltName=IP:${HOST}`)
  const tls = { key: readFileSync(`${folder}/key`), cert: readFileSync(`${folder}/cert`) }
  const servers = [createSecureServer(tls, await appWith(1)).listen(443, HOST)]
  const inTheClear = []
  if (overHttp)
    servers.push(
      createServer(overHttp)
        .on('request', (req) => inTheClear.push(...req.rawHeaders))
        .listen(80, HOST),
    )
  onTestFinished(() => Promise.all(servers.map((server) => once(server.close(), 'close'))))
  const env = { BOTVOUCH_DOCTOR_TOKEN: TOKEN, NODE_EXTRA_CA_CERTS: `${folder}/cert` }
  const { stdout } = await run(process.execPath, [CLI, 'doctor', HOST, '--json', '--my-ip', ME], { env })
  expect(inTheClear).not.toContain(encodeURIComponent(TOKEN))
  const { findings, untested } = JSON.parse(stdout)
  return untested ?? findings.map(({ code, message }) => `${code} ${message.includes(`http://${HOST}`)}`)
}

describe.runIf(process.getuid?.() === 0)('over HTTP', () => {
  test.for([
    ['nothing listens', () => undefined, []],
    ['a redirect answers', () => (req, res) => res.writeHead(301, { location: `https://${HOST}${req.url}` }).end(), []],
    ['the same app answers', () => appWith(1), []],
    [
      'the site answers with no check',
      () => (req, res) => res.writeHead(req.url === '/' ? 200 : 404).end(),
      ['scheme-unchecked true'],
    ],
    ['a hop too many is trusted', () => appWith(2), ['no-client-address true', 'forgeable true']],
  ])('%s', async ([, start, expected]) => {
    expect(await examine(await start())).toEqual(expected)
  })
})
