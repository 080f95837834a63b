import type { CombinedSurvey } from './combined/survey.ts'
import type { LoggedRequest, Skimmer } from './entry.ts'
import type { Unescaper } from './escapes.ts'
import type { HaproxySurvey } from './haproxy/survey.ts'
import type { FieldFlags } from './records/field-flags.ts'
import type { TimeZone } from './time-zone.ts'

/** What the parsers of one log share. */
export interface ParseContext {
  unescaper: Unescaper
  /** For times that have no offset. */
  zone: TimeZone
  /** Tells the user, once, of something that a log holds and that cannot be read. */
  note(text: string): void
  /** `find` gives a line's user agent as it is written. There is none for a run that needs more than the format can skim. */
  skimmer(find: (line: string) => string | undefined, more?: Skimming): Skimmer | undefined
  fields: FieldFlags
  survey: Survey
}

/** Some formats do not name their columns. The first lines of a log vote on them, so that no single visitor decides. */
export interface Survey {
  isOpen: boolean
  combined: CombinedSurvey
  haproxy: HaproxySurvey
}

export interface Skimming {
  /** Undoes any escapes of a user agent other than backslashes. */
  decode?: ((text: string) => string) | undefined
  /** For a run that needs the visitors' addresses. */
  onlyAddressIn?(line: string, userAgent: string): string | undefined
  /** For a run with a filter. */
  timeAndHostIn?: ((line: string) => LoggedRequest | undefined) | undefined
}
