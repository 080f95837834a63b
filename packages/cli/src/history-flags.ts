import { readLength } from '../../analysis/src/index.ts'
import type { CommandSettings, SettingsFlags } from './settings.ts'

export interface HistoryFlags extends SettingsFlags {
  history?: string | undefined
}

/** Nothing, if none is named. A container's configuration gives an empty value for a variable that is not set. */
export const givenHistory = (flags: HistoryFlags, { file }: CommandSettings): string | undefined =>
  flags.history ?? (process.env.BOTVOUCH_HISTORY || file?.history)

export const historyFor = (flags: HistoryFlags, settings: CommandSettings): string =>
  givenHistory(flags, settings) ?? 'botvouch.db'

export const keepMsOf = ({ file }: CommandSettings): number | undefined =>
  file?.keep === undefined ? undefined : file.at(['keep'], () => readLength('keep', file.keep as string))

/** The command then ends by itself, unless a second signal comes. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM']) process.removeAllListeners(signal).once(signal, () => controller.abort())
  return controller.signal
}
