import { statSync } from 'node:fs'
import { listsFor } from '../../../core/src/crawlers/index.ts'
import { OutputFile, readSnapshot, updateSnapshot } from '../../../files/src/index.ts'
import { print, toJson, warn } from '../../../terminal/src/index.ts'
import type { CommonFlags } from '../flags.ts'
import { settingsFor } from '../settings.ts'

export async function ranges(flags: CommonFlags & { out?: string }): Promise<void> {
  const path = flags.out === '-' ? undefined : flags.out
  const sources = listsFor((await settingsFor(flags)).crawlers)
  const given = flags.ranges === undefined ? undefined : await readSnapshot(flags.ranges)
  const old = path && statSync(path, { throwIfNoEntry: false })?.size ? await readSnapshot(path) : { v: 1, lists: {} }
  const file = path === undefined ? undefined : new OutputFile(path)

  const { snapshot, failures } = await updateSnapshot(old, sources, given)
  failures.forEach(warn)
  process.exitCode = failures.length > 0 ? 1 : 0
  if (!file) return print(toJson(snapshot, 1))
  file.commit(`${toJson(snapshot, 1)}\n`)
  warn(`Updated ${sources.length - failures.length} of ${sources.length} lists in ${path}.`)
}
