// Counts what the sums can tell: every total, by crawler, status and time.
import {
  isIntendedRefusal,
  type Referral,
  Sum,
  type Tally,
  timelineStep,
  type UrlGroup,
} from '../../../analysis/src/index.ts'
import type { Claim } from '../../../core/src/crawlers/index.ts'
import { DAY } from '../../../core/src/shared/index.ts'
import { isAmong } from '../database/database.ts'
import { IS_CLAIM, KINDS } from '../database/schema.ts'
import { eachClaim } from './requests.ts'
import { narrowed, type Selection, VERDICT_OF_KIND } from './selection.ts'
import { cutsBetween, HOST_NAME, sumsBy } from './sums.ts'

export interface Totals {
  requests: number
  /** The requests that came in a flood, and were only counted. */
  overflow: number
  /** Visits that are left out, since an access log has them. */
  covered: number
  /** A condition for the claims that the rules had to judge one by one. */
  isJudgedSingly: string
  /** The refusals among those, by the id of their page. Only here is it known which of them the rules intend. */
  refusals: Map<number, Map<string, UrlGroup>>
}

export const REFUSALS = [402, 403, 429]

export async function countTotals(selection: Selection, tally: Tally): Promise<Totals> {
  const totals: Totals = {
    requests: 0,
    overflow: 0,
    covered: 0,
    isJudgedSingly: singlyJudged(selection, tally),
    refusals: new Map(),
  }
  const claims = new Sum()
  for (const [[isCovered, isOverflow, kind], sum] of await sumsBy<[number, number, number]>(selection, [
    'is_covered',
    'is_overflow',
    'kind',
  ])) {
    totals[isCovered ? 'covered' : 'requests'] += sum.requests
    if (!isCovered && isOverflow) totals.overflow += sum.requests
    if (!isCovered && kind in VERDICT_OF_KIND) claims.add(sum)
  }
  const counted = narrowed(selection, 'is_covered = 0')
  await countOthers(narrowed(counted, `NOT ${IS_CLAIM}`), tally)
  if (claims.requests === 0) return totals
  await countClaims(narrowed(counted, `${IS_CLAIM} AND NOT ${totals.isJudgedSingly}`), claims, tally)
  if (totals.isJudgedSingly !== 'FALSE')
    await countSingly(narrowed(selection, totals.isJudgedSingly), tally, totals.refusals)
  return totals
}

function singlyJudged({ crawlers }: Selection, { options: { dryRun } }: Tally): string {
  const varying = [...crawlers].filter(([, claim]) => dryRun?.variesFor(claim)).map(([senderId]) => senderId)
  const conditions = [
    varying.length > 0 && isAmong('sender_id', varying),
    dryRun?.exemptsAddresses && `kind = ${KINDS.spoofed}`,
  ].filter(Boolean)
  // A signed request is also judged by the rules for its user agent.
  if (Object.keys(dryRun?.rules ?? {}).length > 0) conditions.push('is_signed = 1')
  return conditions.length > 0 ? `(${conditions.join(' OR ')})` : 'FALSE'
}

async function countClaims(selection: Selection, { firstTime = 0, lastTime = 0 }: Sum, tally: Tally): Promise<void> {
  const { zone, dryRun } = tally.options
  const step = Math.min(timelineStep(zone.toWall(lastTime) - zone.toWall(firstTime)), DAY)
  const keys = ['cell', 'sender_id', 'kind', 'status', 'is_blocked', ...(dryRun ? ['is_robots_txt', HOST_NAME] : [])]
  type Keys = [
    cell: number,
    senderId: number,
    kind: number,
    status: number,
    isBlocked: number,
    isRobotsTxt: number,
    host: string | null,
  ]
  for (const [group, sum] of await sumsBy<Keys>(selection, keys, cutsBetween(firstTime, lastTime, step, zone))) {
    const [, senderId, kind, status, isBlocked, isRobotsTxt, host] = group
    const [claim, verdict] = [selection.crawlers.get(senderId) as Claim, VERDICT_OF_KIND[kind] as UrlGroup['verdict']]
    const action = dryRun?.decideGroup(claim, verdict, host ?? undefined, isRobotsTxt ? '/robots.txt' : '/').action
    const isIntended = isIntendedRefusal(status, isBlocked === 1, action)
    tally.addClaims({
      claim,
      verdict,
      status: status || undefined,
      isIntended,
      action,
      isBlocked: isBlocked === 1,
      sum,
    })
  }
}

function countSingly(selection: Selection, tally: Tally, refusals: Totals['refusals']): Promise<void> {
  return eachClaim(selection, (request) => {
    const { verdict, status, scheme, host, target, pageId } = request
    const action = tally.options.dryRun?.actionOn(request)
    const isIntended = isIntendedRefusal(status, request.blocked, action)
    const sum = Object.assign(Sum.ofOne(request), { requests: request.requests })
    const group = {
      claim: verdict.crawler,
      verdict: verdict.status,
      status,
      isIntended,
      action,
      isBlocked: request.blocked,
      sum,
    }
    tally.addClaims(group)
    if (pageId === undefined || target === undefined || !REFUSALS.includes(status ?? 0) || !tally.isOwn(group.verdict))
      return
    const ofPage = refusals.get(pageId) ?? new Map<string, UrlGroup>()
    const key = [group.claim.id, group.verdict, status, isIntended, scheme, host, target].join('\n')
    if (!ofPage.get(key)?.sum.add(sum)) refusals.set(pageId, ofPage.set(key, { ...group, scheme, host, target }))
  })
}

const ofSender = (column: string): string => `(SELECT ${column} FROM botvouch_senders WHERE id = sender_id)`

async function countOthers(selection: Selection, tally: Tally): Promise<void> {
  type Keys = [name: string | null, operator: string, source: Referral['source']]
  for (const [[name, operator, source], { requests, bytes }] of await sumsBy<Keys>(
    selection,
    ['name', 'operator', 'source'].map(ofSender),
  )) {
    if (name === null) tally.addReferral({ operator, source }, requests)
    else tally.addOtherBot({ name, userAgent: '', bytes }, requests)
  }
}
