import { isRecord } from '../../../core/src/shared/index.ts'
import { type LogFormat, TRAEFIK } from '../format.ts'
import type { Field } from '../request.ts'
import { type Json, valueAt } from './json-values.ts'

/** Where a log with named values keeps each fact. */
export type FieldKeys = Partial<Record<Field, Keys>>

/** Keys to try in turn, separated by spaces. A dot goes into an object, or is part of the key. */
type Keys = string

export interface Layout extends FieldKeys {
  format: LogFormat
  /** A line that has any of these is of this layout. */
  marks: Keys
  /** A line without any of these is an application's message, not a request. */
  requestMarks?: Keys
  /** Lines that share this value describe one request. */
  requestId?: Keys
  /** The object that holds all the request's headers. */
  headers?: Keys
  isPercentEncoded?: boolean
  /** The format also logs the CDN's inner hops. */
  hasInnerRequests?: boolean
  /** Makes the values readable by their keys, where the log nests them oddly. */
  flatten?: (json: Json) => Json
}

/** The columns of IIS and CloudFront. */
export const W3C_KEYS: FieldKeys = {
  ip: 'c-ip',
  userAgent: 'cs(User-Agent)',
  referrer: 'cs(Referer) cs(Referrer)',
  scheme: 'cs-protocol s-port',
  date: 'date date-local',
  time: 'time time-local',
  method: 'cs-method',
  path: 'cs-uri-stem cs-uri',
  query: 'cs-uri-query',
  status: 'sc-status',
  bytes: 'sc-bytes',
  host: 'x-host-header cs-host cs(Host)',
}

export const CLOUDFRONT: LogFormat = {
  name: 'cloudfront',
  userAgentFix: 'Select the field cs(User-Agent) in the logging settings',
}

const MAX_REPEATS = 20

export const PINO_HTTP: LogFormat = {
  name: 'pino-http',
  userAgentFix: "Keep the headers in the logger's req serializer",
}

export const JSON_LAYOUTS: Layout[] = [
  {
    format: { name: 'caddy' },
    marks: 'request.remote_ip request.remote_addr',
    // Caddy's error log repeats the request, but lacks these keys.
    requestMarks: 'size resp_headers',
    userAgent: 'request.headers.User-Agent',
    referrer: 'request.headers.Referer',
    headers: 'request.headers',
    // Never client_ip, which a visitor can choose once a proxy is trusted.
    ip: 'request.remote_ip request.remote_addr',
    forwardedFor: 'request.headers.X-Forwarded-For',
    time: 'ts',
    method: 'request.method',
    path: 'request.uri',
    status: 'status',
    bytes: 'size',
    host: 'request.host',
    seconds: 'duration',
  },
  {
    format: TRAEFIK,
    marks: 'DownstreamStatus',
    userAgent: 'request_User-Agent',
    referrer: 'request_Referer',
    scheme: 'RequestScheme',
    ip: 'ClientAddr',
    forwardedFor: 'ClientHost',
    time: 'StartUTC time',
    method: 'RequestMethod',
    path: 'RequestPath',
    status: 'DownstreamStatus',
    bytes: 'DownstreamContentSize',
    host: 'RequestHost',
    nanoseconds: 'Duration',
  },
  {
    format: { name: 'envoy' },
    marks: 'response_flags',
    userAgent: 'user-agent user_agent',
    ip: 'downstream_remote_address',
    forwardedFor: 'x-forwarded-for x_forwarded_for',
    time: 'start_time',
    method: 'method',
    path: 'x-envoy-origin-path path',
    status: 'response_code',
    bytes: 'bytes_sent',
    host: ':authority authority',
    durationMs: 'duration',
  },
  {
    format: PINO_HTTP,
    marks: 'req.method',
    requestMarks: 'res',
    userAgent: 'req.headers.user-agent',
    referrer: 'req.headers.referer',
    headers: 'req.headers',
    ip: 'req.remoteAddress',
    forwardedFor: 'req.headers.x-forwarded-for',
    time: 'time',
    method: 'req.method',
    path: 'req.url',
    status: 'res.statusCode',
    bytes: 'res.headers.content-length',
    host: 'req.headers.host',
    durationMs: 'responseTime',
  },
  {
    format: { name: 'cloudflare', userAgentFix: "Add ClientRequestUserAgent to the Logpush job's fields" },
    marks: 'ClientIP ClientRequestUserAgent',
    userAgent: 'ClientRequestUserAgent',
    referrer: 'ClientRequestReferer',
    scheme: 'ClientRequestScheme',
    hasInnerRequests: true,
    ip: 'ClientIP',
    time: 'EdgeStartTimestamp EdgeEndTimestamp',
    method: 'ClientRequestMethod',
    path: 'ClientRequestURI ClientRequestPath',
    status: 'EdgeResponseStatus',
    bytes: 'EdgeResponseBytes',
    host: 'ClientRequestHost',
    durationMs: 'EdgeTimeToFirstByteMs',
  },
  {
    format: { name: 'vercel', userAgentFix: 'Drain the request logs, not only the build logs' },
    marks: 'deploymentId',
    requestMarks: 'proxy',
    requestId: 'requestId',
    userAgent: 'proxy.userAgent',
    referrer: 'proxy.referer',
    scheme: 'proxy.scheme',
    ip: 'proxy.clientIp',
    time: 'proxy.timestamp timestamp',
    method: 'proxy.method',
    path: 'proxy.path',
    status: 'proxy.statusCode statusCode',
    bytes: 'proxy.responseByteSize',
    host: 'proxy.host',
  },
  {
    format: { name: 'google-cloud' },
    marks: 'httpRequest.requestMethod httpRequest.remoteIp',
    userAgent: 'httpRequest.userAgent',
    referrer: 'httpRequest.referer',
    ip: 'httpRequest.remoteIp',
    time: 'timestamp',
    method: 'httpRequest.requestMethod',
    path: 'httpRequest.requestUrl',
    status: 'httpRequest.status',
    bytes: 'httpRequest.responseSize',
    seconds: 'httpRequest.latency',
  },
  {
    format: { name: 'fastly' },
    marks: 'fastly_is_edge',
    userAgent: 'request_user_agent',
    referrer: 'request_referer',
    hasInnerRequests: true,
    ip: 'client_ip',
    time: 'timestamp',
    method: 'request_method',
    path: 'url',
    status: 'response_status',
    bytes: 'response_body_size',
    host: 'host',
  },
  {
    format: { name: 'netlify', userAgentFix: 'Let the log drain keep personal data' },
    marks: 'log_type',
    requestMarks: 'url',
    userAgent: 'user_agent',
    referrer: 'referrer',
    ip: 'client_ip',
    time: 'timestamp',
    method: 'method',
    path: 'url',
    status: 'status_code',
    bytes: 'response_size',
    durationMs: 'duration',
  },
  {
    ...W3C_KEYS,
    format: CLOUDFRONT,
    marks: 'c-ip',
    forwardedFor: 'x-forwarded-for',
    time: 'time timestamp(ms) timestamp',
    seconds: 'time-taken',
    isPercentEncoded: true,
  },
  {
    format: { name: 'akamai' },
    marks: 'cliIP',
    ip: 'cliIP',
    forwardedFor: 'xForwardedFor',
    userAgent: 'UA',
    referrer: 'referer',
    time: 'reqTimeSec',
    method: 'reqMethod',
    path: 'reqPath',
    query: 'queryStr',
    status: 'statusCode',
    bytes: 'bytes',
    host: 'reqHost',
    durationMs: 'turnAroundTimeMSec',
    isPercentEncoded: true,
  },
  {
    format: { name: 'azure-front-door' },
    marks: 'properties.socketIp',
    // Never clientIp, which comes from X-Forwarded-For.
    ip: 'properties.socketIp',
    referrer: 'properties.referer',
    hasInnerRequests: true,
    userAgent: 'properties.userAgent',
    time: 'time',
    method: 'properties.httpMethod',
    path: 'properties.requestUri',
    status: 'properties.httpStatusCode',
    bytes: 'properties.responseBytes',
    seconds: 'properties.timeTaken',
  },
  {
    format: { name: 'azure-application-gateway' },
    marks: 'properties.httpStatus',
    ip: 'properties.clientIP',
    userAgent: 'properties.userAgent',
    time: 'timeStamp time',
    method: 'properties.httpMethod',
    path: 'properties.originalRequestUriWithArgs properties.requestUri',
    status: 'properties.httpStatus',
    bytes: 'properties.sentBytes',
    host: 'properties.originalHost',
    seconds: 'properties.timeTaken',
  },
  {
    format: { name: 'ecs' },
    marks: 'user_agent.original',
    ip: 'source.ip source.address',
    userAgent: 'user_agent.original',
    referrer: 'http.request.referrer',
    scheme: 'url.scheme',
    time: '@timestamp',
    method: 'http.request.method',
    path: 'url.original url.path',
    query: 'url.query',
    status: 'http.response.status_code',
    bytes: 'http.response.body.bytes',
    host: 'url.domain',
    nanoseconds: 'event.duration',
  },
  {
    format: { name: 'datadog' },
    marks: 'network.client.ip attributes.network.client.ip attributes.attributes.network.client.ip',
    ip: 'network.client.ip',
    userAgent: 'http.useragent',
    referrer: 'http.referer',
    flatten: withoutAttributes,
    time: 'timestamp date',
    method: 'http.method',
    path: 'http.url',
    status: 'http.status_code',
    bytes: 'network.bytes_written',
    host: 'http.url_details.host',
    nanoseconds: 'duration',
  },
  {
    format: { name: 'aws-waf' },
    marks: 'httpRequest.clientIp',
    flatten: withHeadersByName,
    ip: 'httpRequest.clientIp',
    headers: 'headers',
    userAgent: 'headers.user-agent',
    referrer: 'headers.referer',
    forwardedFor: 'headers.x-forwarded-for',
    time: 'timestamp',
    method: 'httpRequest.httpMethod',
    scheme: 'httpRequest.scheme',
    path: 'httpRequest.uri',
    query: 'httpRequest.args',
    status: 'responseCodeSent blockedWith',
    host: 'headers.host',
  },
]

/** Datadog's archives nest the fields under `attributes`, and its API does so twice. */
function withoutAttributes(json: Json): Json {
  const { attributes, ...own } = json
  return isRecord(attributes) ? { ...own, ...withoutAttributes(attributes) } : own
}

/** AWS WAF lists the headers as names and values. It knows a status only for the requests that it blocks. */
function withHeadersByName(json: Json): Json {
  const headers = new Map<string, unknown[]>()
  for (const header of [valueAt(json, 'httpRequest.headers')].flat().filter(isRecord)) {
    const name = String(header.name).toLowerCase()
    headers.set(name, [...(headers.get(name) ?? []).slice(-MAX_REPEATS), header.value])
  }
  return { ...json, headers: Object.fromEntries(headers), blockedWith: json.action === 'BLOCK' ? 403 : undefined }
}
