import type { Crawler } from '../../../core/src/crawlers/index.ts'
import { Skimmer, type SkimNeeds, TimeZone } from '../../../logs/src/index.ts'
import { REFERRAL_HINTS } from '../referrals.ts'
import type { SenderFinder } from '../senders.ts'

/** All that decides how a run skims. It is plain data, so that every thread can have the same. */
export interface SkimSettings extends SkimNeeds {
  rows: readonly Crawler[]
  enabled: readonly Crawler[]
  encoding: string | undefined
  zoneName: string
}

/** It leaves the lines of bots, and of people whom an operator may have sent. */
export const visitorSkimmer = (settings: SkimSettings, senderOf: SenderFinder): Skimmer =>
  new Skimmer({
    ...settings,
    zone: new TimeZone(settings.zoneName),
    isVisitor: (userAgent) => senderOf(userAgent) === 'person',
    hints: REFERRAL_HINTS,
  })
