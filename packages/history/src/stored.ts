// The JSON in the table `texts`. Rows refer to it by id, since most requests repeat it.

import type { Referral } from '../../analysis/src/index.ts'
import type { Claim } from '../../core/src/crawlers/index.ts'
import type { ClaimedVerdict } from '../../core/src/verify/index.ts'

export type StoredUrl = [scheme: string | null, host: string | null, target: string | null]

export type StoredSender =
  | { crawler: Claim; userAgent: string; method?: string | undefined }
  | { bot: string; userAgent: string }
  | Pick<Referral, 'operator' | 'source'>

/** A verdict without its crawler. */
export type StoredVerdict = Omit<ClaimedVerdict, 'crawler'> & { blocked?: true }

/** For a number that the log lacks. */
export const ABSENT = -1
/** The `verdict` of a row that is no claim. */
export const NO_VERDICT = 0
