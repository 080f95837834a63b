import { withoutPort } from '../../../core/src/shared/index.ts'
import type { ParseContext } from '../context.ts'
import type { LineParser } from '../entry.ts'
import { createAddressFinder, requestLine, toCount } from '../fields.ts'
import type { LogFormat } from '../format.ts'
import { toTime } from '../time.ts'

export const HAPROXY: LogFormat = {
  name: 'haproxy',
  userAgentFix: 'Add "capture request header User-Agent len 256" to the frontend',
}

const HTTP_LOG =
  /^[^"{]{0,400}?(?<!\S)(\S{1,300}) \[(\d\d\/[^\]]{15,30})\] (\S+) \S+ (?:-?\d+\/){1,8}\+?(-?\d+) (-?\d+) \+?(\d+) \S+ \S+ \S{4} \S+ \S+ (?:\{([^}]*)\} )?(?:\{[^}]*\} )?"([^"]*)/
const MAX_CAPTURES = 50
const ESCAPES = /(?:#[\dA-F]{2})+/g

/** `option httplog`. */
export function haproxyParser({ unescaper, zone, survey, learn }: ParseContext): LineParser {
  const findAddress = createAddressFinder(learn)

  return (line) => {
    const [matched, client = '', time = '', frontend = '', totalMs, status, bytes, captured, request = ''] =
      HTTP_LOG.exec(line) ?? []
    if (!matched) return undefined
    const captures = captured?.split('|', MAX_CAPTURES).map((capture) => unescaper.bytes(capture, ESCAPES)) ?? []
    const columns = survey.haproxy.columnsFor(frontend, captures, survey.isOpen)
    if (columns.isStillVoting) learn()
    const capture = (at: number | undefined): string | undefined => (at === undefined ? undefined : captures[at])
    const list = capture(columns.forwardedFor) || undefined
    const { method, target } = requestLine(unescaper.bytes(request, ESCAPES))
    return {
      format: HAPROXY,
      userAgent: capture(columns.userAgent) ?? (captures.includes('') ? '' : undefined),
      request: {
        method,
        target,
        peer: findAddress(withoutPort(client)),
        forwardedFor: list && columns.mayBeCut(list) ? 'unknown' : list,
        time: toTime(time + offsetIn(line), zone),
        referrer: captures.find((text) => /^[a-z-]+:\/\//.test(text)),
        status: toCount(status),
        bytes: toCount(bytes),
        durationMs: toCount(totalMs),
      },
    }
  }
}

/** HAProxy writes its local time with no offset, but syslog's own stamp before it may have one. A container's is always UTC. */
function offsetIn(line: string): string {
  const [, hours, minutes] = /^[^[]{0,100}?T[\d:.]{8,18}([+-]\d\d):?(\d\d)\s/.exec(line) ?? []
  return hours ? ` ${hours}${minutes}` : ''
}
