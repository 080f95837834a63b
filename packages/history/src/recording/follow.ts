import { createReadStream, statSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { deadlineIn, HOUR, messageOf, timeLeft } from '../../../core/src/shared/index.ts'
import { checkReadable, isPattern, logsAt } from '../../../files/src/index.ts'
import { warn } from '../../../terminal/src/index.ts'
import { tellWebhook } from '../alerts/webhook.ts'
import { FollowedFiles } from './followed-files.ts'
import type { LogRecorder } from './log-recorder.ts'
import { PipeTail } from './tail.ts'

const POLL_MS = 250

export interface Following {
  /** Paths and patterns. */
  patterns: string[]
  site: string | undefined
  webhook: string | undefined
  signal: AbortSignal
}

/** Records the logs, and then what is added to them, until the signal comes or every pipe has ended. */
export async function follow(logs: LogRecorder, { patterns, site, webhook, signal }: Following): Promise<void> {
  const doChores = choresOf(logs, webhook)
  const files = new FollowedFiles(logs)
  const ofFiles: string[] = []
  let pipes: PipeTail[] = []
  for (const path of patterns) {
    if (!isPattern(path) && !(await logs.attempt(async () => checkReadable({ path, site })))) continue
    if (isPattern(path) || (path !== '-' && statSync(path).isFile())) ofFiles.push(path)
    else
      pipes.push(new PipeTail(path === '-' ? process.stdin : createReadStream(path), logs.open({ path, site }), logs))
    if ((await logsAt(path, site)).length === 0) warn(`no file matches ${path} yet`)
  }
  for (let isLast = false; !isLast && ofFiles.length + pipes.length > 0; ) {
    isLast = signal.aborted
    await files.poll((await Promise.all(ofFiles.map((pattern) => logsAt(pattern, site)))).flat(), isLast)
    let isBehind = false
    for (const pipe of pipes) {
      const couldBeRead = await logs.attempt(async () => {
        isBehind = (await pipe.readOn()) || isBehind
      })
      if (!couldBeRead || pipe.hasEnded) pipes = pipes.filter((other) => other !== pipe)
    }
    await logs.judge.drain()
    await logs.recorder.flush()
    await doChores()
    if (!isLast && !isBehind) await setTimeout(POLL_MS)
    // A pattern may wait for its file, but a name that cannot be read leaves nothing to wait for.
    isLast ||= pipes.length === 0 && ofFiles.every((path) => files.isRefused(path))
  }
}

/** What cron would do between two runs. A failure is named, and the recording goes on. */
function choresOf(
  { history, zone, recorder: { looks } }: LogRecorder,
  webhook: string | undefined,
): () => Promise<void> {
  let tidyAt = deadlineIn(0)
  const report = (error: unknown): void => warn(messageOf(error))
  return async () => {
    if (webhook !== undefined && looks.waitMs === 0) {
      looks.restart()
      await tellWebhook(history, webhook, Date.now(), zone).catch(report)
    }
    if (timeLeft(tidyAt) > 0) return
    tidyAt = deadlineIn(HOUR)
    await history.tidy().catch(report)
  }
}
