import type { Crawler } from '../../../core/src/crawlers/index.ts'
import { FastPath, type SkimNeeds, TimeZone } from '../../../logs/src/index.ts'
import { isSendersUrl, TAG_PARAMETER } from '../referrals.ts'
import type { SenderFinder } from '../senders.ts'

/** All that decides how a run skims. It is plain data, so that every thread can have the same. */
export interface SkimSettings extends SkimNeeds {
  rows: readonly Crawler[]
  enabled: readonly Crawler[]
  guarded: readonly Crawler[]
  encoding: string | undefined
  zoneName: string
  /** The only one that changes: it ends once no more lines are compared between files. */
  hashes: boolean
}

/** It skims no line of a bot, or of a person whom an operator may have sent. */
export const fastPathFor = (
  settings: SkimSettings,
  senderOf: SenderFinder,
  onUnavailable: (error: unknown) => void,
): FastPath =>
  new FastPath({
    ...settings,
    zone: new TimeZone(settings.zoneName),
    isVisitor: (userAgent) => senderOf(userAgent) === 'person',
    wantsReferrer: isSendersUrl,
    wantedParameter: TAG_PARAMETER,
    wantsHashes: () => settings.hashes,
    onUnavailable,
  })
