import type { LineParser, LogFormat } from '../entry.ts'
import { present, requestLine, toCount } from '../fields.ts'
import { toTime } from '../time.ts'

export const ENVOY: LogFormat = { name: 'envoy' }

// The optional group is what Istio adds.
const HEAD = /^[^"]{0,400}\[(\d{4}-[^\]"]{15,35})\] "([^"]*)" (\d{1,3}) \S+ (?:\S+ \S+ "[^"]*" )?\d+ (\d+) \S+ \S+ "/
/** X-Forwarded-For, user agent, request id, host and upstream. */
const QUOTED_FIELDS = 5

export const envoyParser = (): LineParser => (line) => {
  const [head, time, request, status, bytes] = HEAD.exec(line) ?? []
  if (!head) return undefined
  const quoted = line.slice(head.length).split('" "')
  if (quoted.length < 2) return undefined
  return {
    format: ENVOY,
    userAgent: present(quoted[1]) ?? '',
    request: () => ({
      ...requestLine(request),
      // Quotes are not escaped, so with a field too many a visitor may have written the first.
      forwardedFor: quoted.length > QUOTED_FIELDS ? undefined : present(quoted[0]),
      time: toTime(time),
      status: toCount(status),
      bytes: toCount(bytes),
    }),
  }
}
