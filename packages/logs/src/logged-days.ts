import type { TimeZone } from './time-zone.ts'

const MAX_UNDATED_LENGTH = 100_000

/** The days on which a log has a line. Most lines are never parsed, so their times are read only where a day seems to be missing. */
export class LoggedDays {
  readonly days: Set<number> = new Set()
  readonly #zone: TimeZone
  readonly #timeOf: (line: string) => number | undefined
  #lastDay: number | undefined
  /** The texts since the last line whose time is known. Each is one line or several. */
  readonly #undated: string[] = []
  #undatedLength = 0

  constructor(zone: TimeZone, timeOf: (line: string) => number | undefined) {
    this.#zone = zone
    this.#timeOf = timeOf
  }

  add(time: number | undefined): void {
    if (time === undefined) return
    const day = this.#zone.dayOf(time)
    if (day !== this.#lastDay) {
      if (Math.abs(day - (this.#lastDay ?? Infinity)) > 1) this.#readUndated()
      this.days.add(day)
      this.#lastDay = day
    }
    if (this.#undatedLength > 0) this.#forgetUndated()
  }

  addUndated(lines: string): void {
    this.#undated.push(lines)
    this.#undatedLength += lines.length
    if (this.#undatedLength > MAX_UNDATED_LENGTH) this.catchUp()
  }

  /** Reads the time of the latest line. */
  catchUp(): void {
    const last = this.#undated.at(-1)?.trimEnd()
    if (last) this.add(this.#timeOf(last.slice(last.lastIndexOf('\n') + 1)))
    this.#forgetUndated()
  }

  #readUndated(): void {
    for (const line of this.#undated.flatMap((lines) => lines.split('\n'))) {
      const time = line ? this.#timeOf(line.trimEnd()) : undefined
      if (time !== undefined) this.days.add(this.#zone.dayOf(time))
    }
  }

  #forgetUndated(): void {
    this.#undated.length = 0
    this.#undatedLength = 0
  }
}
