import type { CombinedSurvey } from './combined/survey.ts'
import type { Unescaper } from './escapes.ts'
import type { HaproxySurvey } from './haproxy/survey.ts'
import type { Clock } from './log-clock.ts'
import type { FieldFlags } from './records/field-flags.ts'

/** What the parsers of one log share. */
export interface ParseContext {
  unescaper: Unescaper
  /** For times that have no offset. */
  zone: Clock
  /** Tells the user, once, of something that a log holds and that cannot be read. */
  note(text: string): void
  /** A parser calls this when a line changes how it will read later lines. */
  learn(): void
  fields: FieldFlags
  survey: Survey
}

/** Some formats do not name their columns. The first lines of a log vote on them, so that no single visitor decides. */
export interface Survey {
  isOpen: boolean
  combined: CombinedSurvey
  haproxy: HaproxySurvey
}
