import { once } from 'node:events'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { show, within } from '../../core/src/shared/index.ts'

interface Place {
  host: string
  port: number
}

const MAX_PORT = 65_535
const IDLE_CHECK_MS = 20

const CAUSES: Record<string, string> = {
  EADDRINUSE: 'the port is in use',
  EACCES: 'permission denied',
  EADDRNOTAVAIL: 'this machine does not have that address',
  ENOTFOUND: 'no such host',
}

export function parseListen(text: string): Place {
  const [, ipv6, name, port] = /^(?:\[([^\]]+)\]|([\w.-]+)):(\d+)$/.exec(text) ?? []
  const host = ipv6 ?? name
  if (host && Number(port) <= MAX_PORT) return { host, port: Number(port) }
  throw new Error(`--listen cannot be ${show(text)}. Give a host and a port, such as 127.0.0.1:8790 or [::1]:8790`)
}

const authorityOf = (host: string, port: number): string => `${host.includes(':') ? `[${host}]` : host}:${port}`

/** Returns the server's URL. */
export async function listen(server: Server, place: Place): Promise<string> {
  try {
    await once(server.listen(place), 'listening')
  } catch (cause) {
    const { code = '', message } = cause as NodeJS.ErrnoException
    throw new Error(`cannot listen on ${authorityOf(place.host, place.port)}: ${CAUSES[code] ?? message}`, { cause })
  }
  const { address, port } = server.address() as AddressInfo
  return `http://${authorityOf(address, port)}`
}

export async function close(server: Server, graceMs: number): Promise<void> {
  // close() ends only the connections that are idle now, and a proxy keeps the others open after their answers.
  const timer = setInterval(() => server.closeIdleConnections(), IDLE_CHECK_MS)
  await within(graceMs, once(server.close(), 'close'))
  clearInterval(timer)
}
