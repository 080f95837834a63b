import { memoize } from '../../../core/src/shared/index.ts'
import type { Field } from '../request.ts'
import type { FieldKeys } from './layouts.ts'

/** The key that holds each fact in one particular log. */
export type FoundKeys = Partial<Record<Field, string>>

const MAX_KEYS_LENGTH = 10_000
const DURATIONS = ['duration', 'response_time', 'time_taken', 'latency', 'elapsed']

/** Such as `duration_ms` and `Time Taken (ms)`. */
const durationKeys = (units: string): string =>
  [...DURATIONS, 'request_time']
    .flatMap((name) => units.split(' ').flatMap((unit) => [name + unit, `${name}_in_${unit}`]))
    .join(' ')

/** nginx's variables, and what people often write instead. Letter case and punctuation do not count. */
const USUAL_KEYS: FieldKeys = {
  ip: 'remote_addr remote_ip client_ip ip remote_address ip_address client_addr client_address source_ip src_ip c-ip request_ip',
  forwardedFor: 'http_x_forwarded_for x_forwarded_for forwarded_for xff',
  userAgent: 'http_user_agent user_agent agent ua request_user_agent client_request_user_agent cs(user-agent)',
  referrer: 'http_referer referer referrer http_referrer cs(referer) cs(referrer) client_request_referer',
  time: 'time_iso8601 time_local msec time timestamp datetime ts edge_start_timestamp',
  date: 'date',
  requestLine: 'request req',
  method: 'request_method method http_method verb cs-method client_request_method',
  path: 'request_uri uri path url request_path request_url cs-uri-stem client_request_uri',
  query: 'args query_string query cs-uri-query',
  status: 'status response status_code response_status response_code http_status sc-status edge_response_status',
  bytes: 'body_bytes_sent bytes_sent bytes size response_size response_bytes sc-bytes edge_response_bytes',
  host: 'vhost http_host x-host-header host_header host server_name domain cs-host client_request_host',
  scheme: 'scheme cs-protocol request_protocol client_request_scheme',
  durationMs: durationKeys('ms msec millis milliseconds'),
  seconds: `request_time reqtime ${durationKeys('s sec secs seconds')}`,
  microseconds: durationKeys('us µs micros microseconds'),
  nanoseconds: durationKeys('ns nanos nanoseconds'),
  duration: DURATIONS.join(' '),
}

/** In LTSV, `host` is the client. */
export const LTSV_KEYS: FieldKeys = {
  ...USUAL_KEYS,
  ip: `${USUAL_KEYS.ip} host`,
  host: 'vhost http_host server_name domain',
}

/** Splunk's format for nginx calls the client `src`. In JSON that key means other things. */
export const LOGFMT_KEYS: FieldKeys = { ...USUAL_KEYS, ip: `${USUAL_KEYS.ip} src` }

export const plainKey = (key: string): string => key.toLowerCase().replace(/[^\p{L}\d]/gu, '')

/** An export of CloudFront's log keeps its units: `time_taken` is in seconds. */
const isCloudFront = (keys: string[]): boolean => keys.some((key) => /^(?:x.edge.|result_type$)/i.test(key))

export function findKeys(keys: string[], wanted: FieldKeys = USUAL_KEYS): FoundKeys {
  const byPlainKey = new Map(keys.map((key) => [plainKey(key), key] as const).reverse())
  const found = Object.entries(wanted).map(([field, candidates]) => {
    const names = candidates.split(' ').map((name) => byPlainKey.get(plainKey(name)))
    return [field, names.find((name) => name !== undefined)]
  })
  const named: FoundKeys = Object.fromEntries(found.filter(([, key]) => key !== undefined))
  return named.duration && isCloudFront(keys) ? { ...named, seconds: named.duration, duration: undefined } : named
}

/** A log repeats its keys in every line, so what follows from them is worked out once. */
export function byKeys<Result>(compute: (keys: string[]) => Result): (keys: string[]) => Result {
  const resultFor = memoize((joined) => compute(joined.split('\n')), 128, MAX_KEYS_LENGTH)
  return (keys) => resultFor(keys.join('\n'))
}
