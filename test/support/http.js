import { once } from 'node:events'
import { Agent, createServer, request } from 'node:http'
import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import { onTestFinished, vi } from 'vitest'
import { AGENTS, brief, IMPOSTOR, REAL } from './world.js'

/** Serves a handler or a server on loopback until the test ends. */
export async function listen(handler) {
  const server = typeof handler === 'function' ? createServer(handler) : handler
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections?.()
    server.close()
  })
  return server.address().port
}

/** A request that claims Googlebot, as forwarded for `from`. */
export async function get(port, from, { userAgent = AGENTS.desktop, headers, ...options } = {}) {
  const all = { 'user-agent': userAgent, ...(from && { 'x-forwarded-for': from }), ...headers }
  const target = typeof port === 'string' ? { socketPath: port } : { host: '127.0.0.1', port }
  const [response] = await once(request({ ...target, headers: all, agent: false, ...options }).end(), 'response')
  return { status: response.statusCode, headers: response.headers, body: await text(response) }
}

/** How often a server reads the address of one socket that carries three requests of a visitor. */
export async function addressReads(server) {
  const reads = []
  server.on('connection', (socket) => reads.push(vi.spyOn(socket, 'remoteAddress', 'get')))
  const port = await listen(server)
  const agent = new Agent({ keepAlive: true, maxSockets: 1 })
  for (let sent = 0; sent < 3; sent++) await get(port, undefined, { userAgent: AGENTS.browser, agent })
  return reads.map(({ mock }) => mock.calls.length)
}

/** Sends a request exactly as it is written, each character as one byte. Resolves to the whole reply. */
export function sendRaw(port, lines) {
  const socket = connect(port, '127.0.0.1')
  socket.write(`${lines.join('\r\n')}\r\n\r\n`, 'latin1')
  return text(socket).catch(({ code }) => code)
}

/** A forged X-Forwarded-For, then `filler`, then the line that a proxy appends. Resolves to the whole reply. */
export function getWithFiller(port, filler, path = '/') {
  const [forged, appended] = [REAL, IMPOSTOR].map((ip) => `X-Forwarded-For: ${ip}`)
  const head = [`GET ${path} HTTP/1.1`, 'Host: a', 'Connection: close', 'User-Agent: Googlebot', forged]
  return sendRaw(port, [...head, ...filler, appended])
}

/** For apps that answer `{ verdict }`: that verdict in brief, or the status of a refusal. */
export async function outcome(...args) {
  const { status, body } = await get(...args)
  return status === 200 ? brief(JSON.parse(body).verdict) : status
}

/** A DNS-over-HTTPS service in the JSON form, over the records and faults of a simulated DNS. */
export function dohAnswer(dns, url) {
  const { name, type } = Object.fromEntries(new URL(url, 'http://127.0.0.1').searchParams)
  const values = dns.records.get(name) ?? (name.split('.').length === 2 ? [] : undefined)
  if (dns.fault(name) === 'servfail') return { Status: 2 }
  if (!values || dns.fault(name) === 'nxdomain') return { Status: 3 }
  const code = { A: 1, PTR: 12, AAAA: 28 }[type]
  return {
    Status: 0,
    Answer: values.map((value) => ({ name, type: code, TTL: 300, data: type === 'PTR' ? `${value}.` : value })),
  }
}

export const dohHandler = (dns) => (req, res) => res.end(JSON.stringify(dohAnswer(dns, req.url)))
