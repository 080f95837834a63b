import { readdirSync, statSync } from 'node:fs'
import { basename, dirname, extname, join } from 'node:path'
import { escapeRegExp, MINUTE, SECOND } from '../../../core/src/shared/index.ts'
import type { LogPlace } from '../../../files/src/index.ts'

/** Compressing a large log takes this long at most. */
const WATCH_MS = 10 * MINUTE
/** A copy is made before its log is truncated, so it is there at once, unless it is being renamed. */
const DOUBT_AFTER_MS = 3 * SECOND
/** File systems round a file's time. */
const TIME_SLACK_MS = 2 * SECOND

/** A log that was renamed or truncated. Its last lines may be only in a copy beside it, which may be compressed. */
export class Rotation {
  readonly place: LogPlace
  readonly #lastReadAt: number
  readonly #seenAt = Date.now()
  #mayHaveLostLines: boolean

  constructor(place: LogPlace, lastReadAt: number, mayHaveLostLines: boolean) {
    this.place = place
    this.#lastReadAt = lastReadAt
    this.#mayHaveLostLines = mayHaveLostLines
  }

  get isOver(): boolean {
    return Date.now() - this.#seenAt > WATCH_MS
  }

  /** The files that rotation made of it, and that may hold lines which were not read. */
  copies(): LogPlace[] {
    const { path, site } = this.place
    const [folder, name, ending] = [dirname(path), basename(path), extname(path)]
    // Such as access.log.1, access.log-20261201.gz, access.1.log and access-2026-12-01.log.
    const rotated = new RegExp(
      `^(?:${escapeRegExp(name)}[._-](?:\\d|gz$|old$)|${escapeRegExp(basename(name, ending))}(?:\\.\\d|[_-]+\\d{4}).*${escapeRegExp(ending)})`,
    )
    const paths = readdirSync(folder)
      .filter((other) => rotated.test(other))
      .map((other) => join(folder, other))
      .filter((other) => (statSync(other, { throwIfNoEntry: false })?.ctimeMs ?? 0) >= this.#lastReadAt - TIME_SLACK_MS)
    if (paths.length > 0) this.#mayHaveLostLines = false
    return paths.map((other) => ({ path: other, site }))
  }

  /** Gives the warning once, if no copy was found in time. */
  takeWarning(isLastChance: boolean): string | undefined {
    if (!this.#mayHaveLostLines || (!isLastChance && Date.now() - this.#seenAt < DOUBT_AFTER_MS)) return undefined
    this.#mayHaveLostLines = false
    const since = new Date(this.#lastReadAt).toISOString()
    return `${this.place.path} was rotated, and no copy of it lies beside it. Its lines from ${since} until then may be lost. If the copy is elsewhere, give it to "botvouch record".`
  }
}
