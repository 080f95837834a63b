import {
  type FromLine,
  fileTypeOf,
  type OtherBotRequest,
  RecordedTime,
  type Referral,
  shownPath,
  toTenths,
} from '../../../analysis/src/index.ts'
import { type JudgedRequest, schemeOf, siteOf } from '../../../core/src/gate/index.ts'
import { isRobotsTxt } from '../../../core/src/policy/index.ts'
import { pathOf, queryOf, withoutOrigin } from '../../../core/src/shared/index.ts'
import type { TimeZone } from '../../../logs/src/index.ts'
import { KINDS } from '../database/schema.ts'
import type { Dictionary, Entry } from './dictionary.ts'
import { flag, type Row } from './row.ts'
import { withinBudget } from './text-budget.ts'

/** Longer than any server takes by default. */
const MAX_TEXT_LENGTH = 16_384
const MAX_BYTES = 2 ** 41
const MAX_TENTHS = 2 ** 31 - 1

/** What the history needs to know of a request, besides its facts. */
export interface Stamp extends FromLine {
  time: number
  lineId: number
  visitToken?: number | undefined
  /** Set for an overflow: how many requests it stands for so far. */
  overflow?: number | undefined
}

/** A row on its way into the history. */
export interface Incoming {
  row: Row
  entries: (Entry | undefined)[]
  /** The id under which 0.3.0 stored a visit's line. */
  formerId: number | undefined
  /** The other reading of a local time that came twice. */
  otherTime: number | undefined
}

interface BatchOptions {
  zone?: TimeZone | undefined
  /** For texts that are stored already. */
  keepsWholeTexts?: boolean
}

const whole = (value: number | undefined, max: number): number | null =>
  value !== undefined && value >= 0 && value <= max ? Math.round(value) : null

/** Requests that are written together, with the time in which they were recorded. */
export class Batch {
  readonly incoming: Incoming[] = []
  readonly recorded: RecordedTime = new RecordedTime()
  readonly dictionary: Dictionary
  claims = 0
  /** The length of the batch's texts, in characters. */
  length = 0
  readonly #options: BatchOptions

  constructor(dictionary: Dictionary, options: BatchOptions = {}) {
    this.dictionary = dictionary
    this.#options = options
  }

  get size(): number {
    return this.incoming.length
  }

  addClaim(request: JudgedRequest & Stamp): void {
    const { dictionary } = this
    const { verdict, durationMs } = request
    const isVerified = verdict.status === 'verified'
    const host = siteOf(request)
    const written = request.target && withoutOrigin(request.target)
    const [, target, userAgent = '', method, hostname] = this.#fit(
      [host, written, request.userAgent, request.method, 'hostname' in verdict ? verdict.hostname : undefined],
      isVerified,
    )
    const row = this.#add(request, KINDS[verdict.status], [
      dictionary.host(host, isVerified),
      dictionary.crawler(verdict.crawler),
      target === undefined ? undefined : dictionary.url(host, schemeOf(request), target),
      dictionary.agent(userAgent, method, isVerified ? verdict.crawler : undefined),
      dictionary.proof(verdict, hostname),
    ])
    row.status = whole(request.status, 999)
    row.durationTenths = whole(durationMs && toTenths(durationMs), MAX_TENTHS)
    row.isBlocked = flag(request.blocked)
    // Only the alerts ask, and they are about verified requests. A log with no paths is taken for one of pages.
    row.isPage = flag(isVerified && fileTypeOf(pathOf(written ?? '/'), queryOf(written ?? '')) === 'page')
    row.isRobotsTxt = flag(written && isRobotsTxt(written))
    row.isSigned = flag(isVerified && verdict.via === 'signature')
    this.claims++
  }

  addOtherBot(request: OtherBotRequest & Stamp): void {
    const { dictionary } = this
    const [, name = '', userAgent = ''] = this.#fit([request.host, request.name, request.userAgent])
    this.#add(request, KINDS.bot, [
      dictionary.host(request.host),
      dictionary.bot(name),
      undefined,
      dictionary.agent(userAgent),
    ])
  }

  addReferral(referral: Referral & Stamp): void {
    const { dictionary } = this
    const { host } = referral
    const [, path = '/'] = this.#fit([host, shownPath(referral.path)])
    this.#add(referral, KINDS.referral, [
      dictionary.host(host),
      dictionary.referrer(referral),
      dictionary.url(host, undefined, path),
    ])
  }

  #fit(texts: (string | undefined)[], isVerified = false): (string | undefined)[] {
    const kept =
      isVerified || this.#options.keepsWholeTexts
        ? texts.map((text) => text?.slice(0, MAX_TEXT_LENGTH + 1))
        : withinBudget(texts)
    for (const text of kept) this.length += text?.length ?? 0
    return kept
  }

  #add(
    request: Stamp & { bytes?: number | undefined },
    kind: number,
    entries: [host: Entry, sender: Entry, url?: Entry | undefined, agent?: Entry, proof?: Entry],
  ): Row {
    const { lineId, visitId, visitToken, overflow } = request
    const [host, sender, url, agent, proof] = entries
    const time = Math.round(request.time)
    const row: Row = {
      time,
      lineId: visitId ?? lineId,
      hostId: host.id,
      senderId: sender.id,
      kind,
      urlId: url?.id ?? null,
      agentId: agent?.id ?? null,
      proofId: proof?.id ?? null,
      status: null,
      bytes: whole(request.bytes, MAX_BYTES),
      durationTenths: null,
      requests: overflow ?? 1,
      isBlocked: 0,
      isPage: 0,
      isRobotsTxt: 0,
      isSigned: 0,
      isOverflow: flag(overflow),
      isVisit: flag(visitId !== undefined),
      isCovered: 0,
      visitToken: visitToken ?? null,
    }
    const formerId = row.lineId === lineId ? undefined : lineId
    this.incoming.push({ row, entries, formerId, otherTime: this.#options.zone?.twinOf(time) })
    return row
  }
}
