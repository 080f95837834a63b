import { LRUCache } from 'lru-cache'
import type { Field } from '../request.ts'
import type { FieldKeys } from './layouts.ts'

/** The key that holds each fact in one particular log. */
export type FoundKeys = Partial<Record<Field, string>>

/** nginx's variables, and what people often write instead. Letter case and punctuation do not count. */
const USUAL_KEYS: FieldKeys = {
  ip: 'remote_addr remote_ip client_ip ip remote_address ip_address client_addr client_address source_ip src_ip c-ip',
  forwardedFor: 'http_x_forwarded_for x_forwarded_for forwarded_for xff',
  userAgent: 'http_user_agent user_agent agent ua request_user_agent client_request_user_agent cs(user-agent)',
  time: 'time_iso8601 time_local msec time timestamp datetime ts',
  date: 'date',
  requestLine: 'request req',
  method: 'request_method method http_method verb',
  path: 'request_uri uri path url request_path request_url',
  query: 'args query_string query',
  status: 'status response status_code response_status response_code http_status',
  bytes: 'body_bytes_sent bytes_sent bytes size response_size response_bytes',
  host: 'vhost http_host host server_name domain',
  durationMs: 'duration_ms response_time_ms request_time_ms latency_ms',
  seconds: 'request_time reqtime',
}

/** In LTSV, `host` is the client. */
export const LTSV_KEYS: FieldKeys = {
  ...USUAL_KEYS,
  ip: `${USUAL_KEYS.ip} host`,
  host: 'vhost http_host server_name domain',
}

export const plainKey = (key: string): string => key.toLowerCase().replace(/[^\p{L}\d]/gu, '')

export function findKeys(keys: string[], wanted: FieldKeys = USUAL_KEYS): FoundKeys {
  const byPlainKey = new Map(keys.map((key) => [plainKey(key), key] as const).reverse())
  const found = Object.entries(wanted).map(([field, candidates]) => {
    const names = candidates.split(' ').map((name) => byPlainKey.get(plainKey(name)))
    return [field, names.find((name) => name !== undefined)]
  })
  return Object.fromEntries(found.filter(([, key]) => key !== undefined))
}

/** Caches a function of a record's keys, since a log repeats them in every line. */
export function byKeys<T extends object>(compute: (keys: string[]) => T): (keys: string[]) => T {
  const known = new LRUCache<string, T>({ max: 100 })
  let last: { keys: string[]; result: T } | undefined
  return (keys) => {
    if (last?.keys.length === keys.length && last.keys.every((key, at) => key === keys[at])) return last.result
    const shape = keys.join()
    const result = known.get(shape) ?? compute(keys)
    if (shape.length < 10_000) known.set(shape, result)
    last = { keys, result }
    return result
  }
}
