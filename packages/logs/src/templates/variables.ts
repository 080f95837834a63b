// What the servers' variables hold. Any other variable is ignored, and treated as text that a visitor chose.

import { ADDRESS_HEADERS } from '../../../core/src/gate/index.ts'
import type { Variable } from './template.ts'

const ADDRESS = String.raw`unix:|[\da-fA-F.:]{2,45}`
const NUMBER = String.raw`-?\d+(?:\.\d+)?|-`
const COMMON_TIME = String.raw`\d\d/\w{3}/\d{4}:\d\d:\d\d:\d\d [+-]\d{4}`
const ISO_TIME = String.raw`\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-][\d:]{4,5})`

export const address = (holds: string): Variable => ({ holds, pattern: ADDRESS })
export const numeric = (holds?: string): Variable => ({ holds, pattern: NUMBER })
export const word = (holds?: string): Variable => ({ holds, isWord: true })
/** A short name that the server chooses, such as `https` or `HIT`. */
export const code = (holds?: string): Variable => ({ holds, pattern: String.raw`[\w./-]*` })
export const commonTime: Variable = { holds: 'time', pattern: COMMON_TIME }
export const anyRest: Variable = { pattern: '[^]*' }
/** A host's name ends where a path begins, as in `$host$request_uri`. */
export const hostName: Variable = { holds: 'host', pattern: String.raw`[\w.:[\]-]*` }

export function headerVariable(name: string): Variable {
  const header = name.toLowerCase().replaceAll('_', '-')
  if (header === 'host') return hostName
  const holds = { 'user-agent': 'userAgent', 'x-forwarded-for': 'forwardedFor', referer: 'referrer' }[header]
  return { holds: holds ?? (ADDRESS_HEADERS.includes(header) ? `header:${header}` : undefined) }
}

export const NGINX_VARIABLES: Record<string, Variable> = {
  remote_addr: address('ip'),
  realip_remote_addr: address('otherIp'),
  proxy_protocol_addr: { holds: 'otherIp', pattern: `${ADDRESS}|-|` },
  proxy_add_x_forwarded_for: { holds: 'chain' },
  time_local: commonTime,
  time_iso8601: { holds: 'time', pattern: ISO_TIME },
  msec: numeric('time'),
  request: { holds: 'requestLine' },
  request_method: code('method'),
  request_uri: word('path'),
  uri: { holds: 'decodedPath' },
  document_uri: { holds: 'decodedPath' },
  args: word('query'),
  query_string: word('query'),
  status: { holds: 'status', pattern: String.raw`\d{1,3}|-` },
  body_bytes_sent: numeric('bytes'),
  bytes_sent: numeric('otherBytes'),
  host: hostName,
  scheme: code('scheme'),
  server_name: { holds: 'otherHost', pattern: String.raw`[\w.*~^-]*` },
  request_time: numeric('seconds'),
  server_addr: { pattern: ADDRESS },
  ...Object.fromEntries([
    ...['remote_port', 'server_port', 'request_length', 'connection', 'connection_requests', 'pid', 'gzip_ratio'].map(
      (name) => [name, { pattern: `${NUMBER}|` }],
    ),
    ...['server_protocol', 'ssl_protocol', 'ssl_cipher', 'upstream_cache_status', 'request_id', 'pipe', 'hostname'].map(
      (name) => [name, code()],
    ),
  ]),
}

/** What a variable holds if the format has nothing better, in order of preference. */
export const FALLBACKS: [has: string, holds: string][] = [
  ['chain', 'forwardedFor'],
  ['otherIp', 'ip'],
  ['decodedPath', 'path'],
  ['otherBytes', 'bytes'],
  ['otherHost', 'host'],
]
