import { DAY, HOUR, MINUTE, show } from '../../core/src/shared/index.ts'

/** Converts between instants and the wall clock of one place. A wall time is written as if it were UTC. */
export class TimeZone {
  readonly name: string
  readonly #format: Intl.DateTimeFormat | undefined
  /** By UTC day, for the days on which the clocks do not change. */
  readonly #steadyOffsets = new Map<number, number | undefined>()

  constructor(name = 'UTC') {
    // Loading the zones' data takes longer than reading a small log.
    this.#format = name === 'UTC' ? undefined : formatFor(name)
    this.name = this.#format?.resolvedOptions().timeZone ?? name
  }

  toWall(instant: number): number {
    return instant + this.#offsetAt(instant)
  }

  /** A wall time that comes twice, as the clocks go back, is taken for the first. */
  toInstant(wall: number): number {
    if (!this.#format || !Number.isFinite(wall)) return wall
    const early = wall - this.#offsetAt(wall - DAY)
    const late = wall - this.#offsetAt(wall + DAY)
    return early === late || this.toWall(early) === wall || this.toWall(late) !== wall ? early : late
  }

  /** The other instant with the same wall time, in the hour that comes twice. */
  twinOf(instant: number): number | undefined {
    const shift = this.#format ? this.#offsetAt(instant - DAY) - this.#offsetAt(instant + DAY) : 0
    if (shift <= 0) return undefined
    return [instant - shift, instant + shift].find((other) => this.toWall(other) === this.toWall(instant))
  }

  /** Counts days of this zone's calendar. */
  dayOf(instant: number): number {
    return Math.floor(this.toWall(instant) / DAY)
  }

  #offsetAt(instant: number): number {
    if (!this.#format) return 0
    const day = Math.floor(instant / DAY)
    if (!this.#steadyOffsets.has(day)) {
      const offset = this.#lookUp(day * DAY)
      this.#steadyOffsets.set(day, offset === this.#lookUp((day + 1) * DAY) ? offset : undefined)
    }
    return this.#steadyOffsets.get(day) ?? this.#lookUp(instant)
  }

  #lookUp(instant: number): number {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(this.#format?.format(instant) ?? '') ?? []
    return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE)
  }
}

export const UTC: TimeZone = new TimeZone()

/** A day that `dayOf` counted, as 2026-12-01. */
export const dateOf = (day: number): string => new Date(day * DAY).toISOString().slice(0, 10)

function formatFor(name: string): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone: name.trim(), timeZoneName: 'longOffset' })
  } catch {
    throw new Error(`--time-zone cannot be ${show(name)}. Give a name such as Europe/Berlin or UTC`)
  }
}
