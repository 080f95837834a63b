import { resolve } from 'node:path'
import type { Visit } from '../../core/src/gate/index.ts'
import { checkFunction, checkKeys, createWarn, type Warning } from '../../core/src/shared/index.ts'
import { checkPlace, DEFAULT_HISTORY } from './database/connect.ts'
import { VisitQueue } from './visit-queue.ts'

export interface HistoryOptions {
  /** Default: a line on standard error. */
  onWarning?: ((warning: Warning) => void) | undefined
}

export interface VisitHistory {
  /** For `onVisit`. It never throws, and never makes a request wait. */
  record(visit: Visit): void
  /** Writes what is left. It rejects if any visit was lost. */
  close(): Promise<void>
}

/**
 * Keeps visits in a SQLite file, or in PostgreSQL. It does no I/O before the first visit.
 *
 * @example
 * const history = openHistory('botvouch.db')
 * app.use(botvouch({ onVisit: history.record }))
 */
export function openHistory(
  place: string = process.env.BOTVOUCH_HISTORY || DEFAULT_HISTORY,
  options: HistoryOptions = {},
): VisitHistory {
  checkPlace(place)
  checkKeys('the options of openHistory', options, { onWarning: true })
  checkFunction('onWarning', options.onWarning)
  const queue = new VisitQueue(place.includes('://') ? place : resolve(place), createWarn(options.onWarning))
  return { record: (visit) => queue.add(visit), close: () => queue.close() }
}
