// Entries for records whose keys are the user's own: JSON, CSV, LTSV and logfmt.

import { show } from '../../../core/src/shared/index.ts'
import type { ParseContext } from '../context.ts'
import type { LogEntry } from '../entry.ts'
import type { LogFormat } from '../format.ts'
import { type Field, requestFrom, writtenDuration } from '../request.ts'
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
  const duration = survey.isOpen && !fields.namesDuration ? read('duration') : undefined
  const hasOther = (): boolean => requestFrom(read, zone).durationMs !== undefined
  if (writtenDuration(duration, 1) !== undefined && !hasOther()) {
    note(
      `has ${show(keys.duration)} with no unit, so response times are left out. Give --field durationMs=KEY or --field seconds=KEY.`,
    )
  }
  const entry = recordEntry(format, read, isW3c(keys) ? UTC : zone)
  if (entry.userAgent) entry.userAgent = unescaper.likelyPercents(entry.userAgent)
  return entry
}
