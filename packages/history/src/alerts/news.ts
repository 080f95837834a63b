// Tells a listener, such as a webhook, when an alert opens and when it ends. Of several processes, one tells.
import { MINUTE } from '../../../core/src/shared/index.ts'
import type { TimeZone } from '../../../logs/src/index.ts'
import { DatabaseError, type Transaction } from '../database/database.ts'
import type { History } from '../history.ts'
import { readNote, writeNote } from '../notes.ts'
import type { OpenAlert } from './alert.ts'
import { isHiddenBy, outlookAt } from './alerts.ts'
import { LAPSE_MS } from './watch.ts'

/** A process that dies while it tells has lost its turn after this. */
const TURN_MS = MINUTE

/** Release 0.3.0 noted only the code and the subject. */
export type Told = Pick<OpenAlert, 'code' | 'subject'> & Partial<OpenAlert>

export interface News {
  opened: OpenAlert[]
  /** Each with a message that says so. */
  ended: OpenAlert[]
  open: OpenAlert[]
}

/** `listener` names the note of what it was told. If `tell` fails, the next call tells it again. */
export async function tellNews(
  history: History,
  listener: string,
  at: number,
  zone: TimeZone,
  tell: (news: News) => Promise<void>,
): Promise<void> {
  const { database, dictionary } = history
  const turnNote = `turn of ${listener}`
  const look = async (db: Transaction): Promise<[News, Told[]] | undefined> => {
    const told = (await readNote<Told[]>(db, listener)) ?? []
    const news = newsSince(told, (await outlookAt(db, dictionary, at, zone)).alerts, at)
    const isOthersTurn = ((await readNote<number>(db, turnNote)) ?? 0) > Date.now()
    return news.opened.length + news.ended.length === 0 || isOthersTurn ? undefined : [news, told]
  }
  const seen = await database.read(look)
  if (!seen) return
  let found: typeof seen | undefined
  try {
    found = await database.write(async (db) => {
      const now = await look(db)
      if (now) await writeNote(db, turnNote, Date.now() + TURN_MS)
      return now
    })
  } catch (error) {
    // On a full disk it is better to tell twice than never.
    if (error instanceof DatabaseError) await tell(seen[0])
    throw error
  }
  if (!found) return
  const [news, told] = found
  let known = told
  try {
    await tell(news)
    known = [...told.filter(isMissingFrom(news.ended)), ...news.opened]
  } finally {
    await database.write(async (db) => {
      await writeNote(db, listener, known)
      await writeNote(db, turnNote, 0)
    })
  }
}

const isMissingFrom = (others: Told[]) => (alert: Told) =>
  !others.some(({ code, subject }) => code === alert.code && subject === alert.subject)

function newsSince(told: Told[], open: OpenAlert[], at: number): News {
  const ended = told.filter(isMissingFrom(open)).filter((alert) => !isHiddenBy(open, alert))
  return {
    opened: open.filter(isMissingFrom(told)),
    ended: ended.map(({ since = new Date(at).toISOString(), ...alert }) => {
      const hasLapsed = at - Date.parse(since) >= LAPSE_MS
      const message = hasLapsed
        ? `${alert.subject}: this lapses after 30 days. As far as is known, it was not mended.`
        : `${alert.subject}: this is over.`
      return { ...alert, since, message }
    }),
    open,
  }
}
