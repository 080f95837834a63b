import type { ParseContext } from '../context.ts'
import type { LineParser } from '../entry.ts'
import { nginxParts } from './nginx.ts'
import { templateParser } from './parser.ts'
import { toTemplate, type Variable } from './template.ts'
import { anyRest, code, numeric } from './variables.ts'

/** Besides nginx's own variables. */
const VARIABLES: Record<string, Variable> = {
  _: { pattern: '[^ "]+' },
  code: code(),
  rest: anyRest,
  client_and_port: { holds: 'ipAndPort', pattern: String.raw`[\w.:[\]]+` },
  milliseconds: numeric('durationMs'),
  url: { holds: 'path' },
}

const BALANCER =
  '$time_iso8601 $_ $client_and_port $_ $_ $request_time $_ $status $_ $_ $body_bytes_sent "$request" "$http_user_agent"$rest'
const ENVOY_HEAD = '[$time_iso8601] "$request" $status $_'
const ENVOY_TAIL =
  '$_ $body_bytes_sent $milliseconds $_ "$http_x_forwarded_for" "$http_user_agent" "$id" "$host" "$upstream"$more'
const PROXY_MANAGER =
  '$status - $request_method $scheme $host "$request_uri" [Client $remote_addr] [Length $body_bytes_sent] [Gzip $gzip_ratio]'

const BUNNY =
  '$code|$status|$msec|$body_bytes_sent|$code|$remote_addr|$http_referer|$url|$code|$http_user_agent|$code|$code'

/** Text formats that products write by default, each as nginx's `log_format` would describe it. */
const STOCK: { name: string; formats: string[]; escapesQuotes?: boolean }[] = [
  // A Classic Load Balancer's line lacks the first word.
  { name: 'alb', formats: [`$code ${BALANCER}`, BALANCER] },
  // The second is Istio's.
  {
    name: 'envoy',
    formats: [`${ENVOY_HEAD} ${ENVOY_TAIL}`, `${ENVOY_HEAD} $_ $_ "$failure" ${ENVOY_TAIL}`],
    escapesQuotes: false,
  },
  {
    name: 'bunny',
    formats: [BUNNY, `${BUNNY}|$code|$range|$authorization`],
    escapesQuotes: false,
  },
  {
    name: 'kinsta',
    formats: [
      '$host $remote_addr [$time_local] $request_method "$request_uri" $server_protocol $status "$http_referer" "$http_user_agent" $_ "$inner" $_ $_ $body_bytes_sent $request_time $more',
    ],
  },
  {
    name: 'nginx-proxy-manager',
    formats: [
      `[$time_local] $code $upstream_status ${PROXY_MANAGER} [Sent-to $_] "$http_user_agent" "$http_referer"`,
      `[$time_local] ${PROXY_MANAGER} "$http_user_agent" "$http_referer"`,
    ],
  },
]

export const STOCK_NAMES: string[] = STOCK.map(({ name }) => name)

export const stockParsers = (context: ParseContext): LineParser[] =>
  STOCK.flatMap(({ name, formats, escapesQuotes = true }) => {
    const format = { name }
    return formats.map((text): LineParser => {
      // Most logs need none of them.
      let parse: LineParser | undefined
      return (line) => {
        parse ??= templateParser(format, toTemplate(nginxParts(text, VARIABLES), escapesQuotes), context)
        return parse(line)
      }
    })
  })
