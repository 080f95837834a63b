import { type LogFormat, TRAEFIK } from '../entry.ts'
import type { Field } from '../request.ts'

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
}

/** The columns of IIS and CloudFront. */
export const W3C_KEYS: FieldKeys = {
  ip: 'c-ip',
  userAgent: 'cs(User-Agent)',
  date: 'date',
  time: 'time',
  method: 'cs-method',
  path: 'cs-uri-stem',
  query: 'cs-uri-query',
  status: 'sc-status',
  bytes: 'sc-bytes',
  host: 'x-host-header cs-host cs(Host)',
}

export const CLOUDFRONT: LogFormat = {
  name: 'cloudfront',
  userAgentFix: 'Select the field cs(User-Agent) in the logging settings',
}

export const PINO_HTTP: LogFormat = {
  name: 'pino-http',
  userAgentFix: "Keep the headers in the logger's req serializer",
}

export const JSON_LAYOUTS: Layout[] = [
  {
    format: { name: 'caddy' },
    marks: 'request.remote_ip request.remote_addr',
    // Its error log repeats the request.
    requestMarks: 'size resp_headers',
    userAgent: 'request.headers.User-Agent',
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
    marks: 'network.client.ip',
    ip: 'network.client.ip',
    userAgent: 'http.useragent',
    time: 'timestamp date',
    method: 'http.method',
    path: 'http.url',
    status: 'http.status_code',
    bytes: 'network.bytes_written',
    host: 'http.url_details.host',
    nanoseconds: 'duration',
  },
]
