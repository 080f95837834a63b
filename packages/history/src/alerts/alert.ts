import type { TimeZone } from '../../../logs/src/index.ts'

/** The most urgent first. */
export const ALERT_CODES = [
  'no-data',
  'robots-failing',
  'search-blocked',
  'search-errors',
  'pages-lost',
  'crawl-dropped',
  'not-verifying',
  'surge',
] as const

export interface Alert {
  code: (typeof ALERT_CODES)[number]
  message: string
  /** The time of its first sign, in ISO 8601. */
  since: string
  crawler?: string | undefined
  host?: string | undefined
}

/** With what it is about, which stays the same while its figures change. */
export interface OpenAlert extends Alert {
  subject: string
}

/** Something that no alert would tell of. */
export interface Unwatched {
  code: 'statuses' | 'baseline'
  message: string
  host?: string | undefined
}

/** What `botvouch alerts --json` prints. */
export interface Alerts {
  v: 1
  alerts: Alert[]
  unwatched: Unwatched[]
}

/** What one look at the history finds. */
export interface Outlook {
  alerts: OpenAlert[]
  unwatched: Unwatched[]
}

export const withoutSubject = ({ subject, ...alert }: OpenAlert): Alert => alert

export const toAlerts = ({ alerts, unwatched }: Outlook): Alerts => ({
  v: 1,
  alerts: alerts.map(withoutSubject),
  unwatched,
})

export const onHost = (host: string | undefined): string => (host ? ` on ${host}` : '')

export const momentOf = (time: number, zone: TimeZone): string =>
  `${new Date(zone.toWall(time)).toISOString().slice(0, 16).replace('T', ' ')} ${zone.name}`
