import type { TimeZone } from './time-zone.ts'

const MAX_UNDATED_LENGTH = 100_000

/** The days on which a log has a line. Most lines are never parsed, so their times are read only where a day seems to be missing. */
export class LoggedDays {
  readonly days: Set<number> = new Set()
  readonly #zone: TimeZone
  readonly #timeOf: (line: string) => number | undefined
  #lastDay: number | undefined
  /** The lines since the last one whose time is known. */
  readonly #undated: string[] = []
  #undatedLength = 0
  /** Gives the whole text whose rest is being read. */
  #skimmedText: (() => string) | undefined

  constructor(zone: TimeZone, timeOf: (line: string) => number | undefined) {
    this.#zone = zone
    this.#timeOf = timeOf
  }

  add(time: number | undefined): void {
    if (time === undefined) return
    const day = this.#zone.dayOf(time)
    if (day !== this.#lastDay) {
      if (this.#lacksDayBefore(day)) this.#readUndated()
      this.days.add(day)
      this.#lastDay = day
    }
    if (this.#undatedLength > 0) this.#forgetUndated()
  }

  addUndated(line: string): void {
    this.#undated.push(line)
    this.#undatedLength += line.length
    if (this.#undatedLength > MAX_UNDATED_LENGTH) this.catchUp()
  }

  /** `readRest` adds the lines that skimming has left of a text. A day that they lack is looked for in the whole text. */
  addSkimmed(wholeText: () => string, readRest: () => void): void {
    this.#skimmedText = wholeText
    readRest()
    this.catchUp()
    this.#skimmedText = undefined
  }

  /** Reads the time of the latest line. */
  catchUp(): void {
    const last = this.#undated.at(-1)
    if (last) this.add(this.#timeOf(last))
    this.#forgetUndated()
  }

  /** Whether one is missing between the last line's day and this one. */
  #lacksDayBefore(day: number): boolean {
    if (this.#lastDay === undefined) return true
    const step = Math.sign(day - this.#lastDay)
    for (let between = this.#lastDay + step; between !== day; between += step) if (!this.days.has(between)) return true
    return false
  }

  #readUndated(): void {
    const skimmed = this.#skimmedText?.().split('\n') ?? []
    this.#skimmedText = undefined
    for (const line of [...this.#undated, ...skimmed]) {
      const time = this.#timeOf(line.trimEnd())
      if (time !== undefined) this.days.add(this.#zone.dayOf(time))
    }
  }

  #forgetUndated(): void {
    this.#undated.length = 0
    this.#undatedLength = 0
  }
}
