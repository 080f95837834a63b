import type { Stretch } from '../../../analysis/src/index.ts'
import { DAY, HOUR } from '../../../core/src/shared/index.ts'
import { count, plural } from '../../../terminal/src/index.ts'
import { isAmong } from '../database/database.ts'
import { KINDS } from '../database/schema.ts'
import { narrowed } from '../reading/selection.ts'
import { sumsBy } from '../reading/sums.ts'
import { momentOf, type OpenAlert, onHost } from './alert.ts'
import { type Counted, daysBefore, recordedTimeOf, requestsBetween, unusualDays } from './days.ts'
import { hoursBy, type Watch } from './watch.ts'

const SURGE = { requests: 1000, opens: 5, lasts: 3, daysCompared: 6 }
/** A bot chooses its own name, and one with a dot could be a link in a chat. */
const PLAIN_NAME = /^[\w -]{1,40}$/

type Keys = [senderId: number, hostId: number | null, isImpostor: number]

/** A crawler, its impostors or another bot that comes far more than usual. The hosts that are not the owner's count as one. */
export async function surgeAlerts({ at, zone, selection, hosts, spans }: Watch): Promise<OpenAlert[]> {
  const bots = narrowed(selection, `kind <> ${KINDS.referral}`)
  const keys = [
    'sender_id',
    `CASE WHEN ${isAmong('host_id', hosts.keys())} THEN host_id END`,
    `CASE WHEN kind = ${KINDS.spoofed} THEN 1 ELSE 0 END`,
  ]
  const busy = (await sumsBy<Keys>({ ...bots, since: at - DAY + 1 }, keys)).filter(
    ([, { requests }]) => requests >= SURGE.requests,
  )
  if (busy.length === 0) return []
  const hoursOf = new Map(busy.map(([group]) => [String(group), [] as Counted[]]))
  for (const [[, ...group], { requests, firstTime: from = 0, lastTime: to = 0 }] of await hoursBy<Keys>(
    narrowed(
      bots,
      isAmong(
        'sender_id',
        busy.map(([[senderId]]) => senderId),
      ),
    ),
    keys,
  ))
    hoursOf.get(String(group))?.push({ from, to, requests })

  const alerts: OpenAlert[] = []
  for (const [group, { requests }] of busy) {
    const [senderId, hostId, isImpostor] = group
    const hours = hoursOf.get(String(group)) ?? []
    const host = hostId === null ? undefined : hosts.get(hostId)
    const recorded: Stretch[] = recordedTimeOf(hostId === null ? [...spans.values()].flat() : (spans.get(host) ?? []))
    const [today = requests, ...earlier] = daysBefore(at, hours, recorded)
    const isAbove = (growth: number) => (day: number, usual: number) => day >= Math.max(SURGE.requests, growth * usual)
    const surge = unusualDays([today, ...earlier], isAbove(SURGE.opens), isAbove(SURGE.lasts), SURGE.daysCompared)
    if (!surge) continue

    const claim = selection.crawlers.get(senderId)
    const [[botName] = ['']] = claim
      ? []
      : await selection.db.rows<[string]>(`SELECT name FROM botvouch_senders WHERE id = ${senderId}`)
    const crawler = claim?.id ?? (PLAIN_NAME.test(botName) ? botName : undefined)
    const who = claim
      ? `${isImpostor ? 'Impostors of ' : ''}${claim.name}`
      : crawler
        ? `The bot ${crawler}`
        : 'An unknown bot'
    const start = at - (surge.length + 1) * DAY
    const isBusyHour = ({ from, to }: Counted): boolean =>
      to > start &&
      requestsBetween(hours, from - 1, from + HOUR) >
        (SURGE.lasts * Math.max(surge.usual, SURGE.requests / SURGE.opens)) / 24
    const since = hours.find(isBusyHour)?.from ?? start
    const message = `${who} made ${plural(requests, 'request')}${onHost(host)} in 24 hours, against ${count(Math.round(surge.usual))} on a usual day. It began at ${momentOf(since, zone)}. "botvouch report --last 24h" shows more.`
    alerts.push({
      code: 'surge',
      message,
      since: new Date(since).toISOString(),
      crawler,
      host,
      subject: who + onHost(host),
    })
  }
  return alerts
}
