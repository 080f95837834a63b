// Entries for records whose keys are the user's own: JSON, CSV, LTSV and logfmt.

import { show } from '../../../core/src/shared/index.ts'
import type { ParseContext } from '../context.ts'
import type { LogEntry } from '../entry.ts'
import type { LogFormat } from '../format.ts'
import { type Field, writtenDuration } from '../request.ts'
import { UTC } from '../time-zone.ts'
import { recordEntry } from './field-flags.ts'
import type { FoundKeys } from './usual-keys.ts'

/** The W3C's formats are in UTC. */
export const isW3c = ({ ip = '' }: FoundKeys): boolean => /^(?:c.ip|request_ip)$/i.test(ip)

export function namedEntry(
  format: LogFormat,
  keys: FoundKeys,
  read: (field: Field) => unknown,
  { unescaper, zone, fields, note, survey }: ParseContext,
): LogEntry {
  const entry = recordEntry(format, read, isW3c(keys) ? UTC : zone)
  const { durationMs, peer, forwardedFor } = entry.request
  if (
    survey.isOpen &&
    !fields.namesDuration &&
    durationMs === undefined &&
    writtenDuration(read('duration'), 1) !== undefined
  ) {
    note(
      `has ${show(keys.duration)} with no unit, so response times are left out. Give --field durationMs=KEY or --field seconds=KEY.`,
    )
  }
  if (survey.isOpen && (keys.ip ?? fields.keys.ip ?? peer ?? forwardedFor) === undefined)
    note("has no usual key for the client's address, so some claims cannot be checked. Give --field ip=KEY.")
  if (entry.userAgent) entry.userAgent = unescaper.likelyPercents(entry.userAgent)
  return entry
}
