import { show } from '../../../core/src/shared/index.ts'
import type { RequestEntry } from '../entry.ts'
import type { LogFormat } from '../format.ts'
import type { Clock } from '../log-clock.ts'
import { type Field, MS_PER_UNIT, requestFrom, toHeader } from '../request.ts'
import { type FoundKeys, plainKey } from './usual-keys.ts'

const NAMES = [
  'ip',
  'forwardedFor',
  'userAgent',
  'time',
  'method',
  'path',
  'status',
  'bytes',
  'host',
  'referrer',
  'durationMs',
  'seconds',
  'microseconds',
] satisfies Field[]

/** The `--field NAME=KEY` flags, and which of their keys the logs have shown so far. */
export class FieldFlags {
  readonly keys: FoundKeys = {}
  readonly flags: string[]
  readonly #unseen = new Set<Field>()

  constructor(flags: string[] = []) {
    this.flags = flags
    for (const flag of flags) {
      const [, name = flag, key] = /^([^=]*)=(.+)$/s.exec(flag) ?? []
      const field = NAMES.find((known) => plainKey(known) === plainKey(name))
      if (!field || key === undefined) {
        throw new Error(`--field cannot be ${show(flag)}. Give NAME=KEY, where NAME is one of: ${NAMES.join(', ')}`)
      }
      this.keys[field] = key
      this.#unseen.add(field)
    }
  }

  get namesDuration(): boolean {
    return (this.keys.durationMs ?? this.keys.seconds ?? this.keys.microseconds) !== undefined
  }

  get hasUnseen(): boolean {
    return this.#unseen.size > 0
  }

  /** A path that the user names counts for more than a request line, and a duration for more than any other. */
  outranks(field: Field): boolean {
    return field === 'requestLine' ? this.keys.path !== undefined : field in MS_PER_UNIT && this.namesDuration
  }

  /** Reads each field by its flag if it has one, and otherwise with `usual`. */
  reader(valueAt: (key: string) => unknown, usual: (field: Field) => unknown): (field: Field) => unknown {
    const { keys } = this
    if (this.flags.length === 0) return usual
    for (const field of this.#unseen) if (valueAt(keys[field] as string) !== undefined) this.#unseen.delete(field)
    return (field) => {
      const key = keys[field]
      return key !== undefined ? valueAt(key) : this.outranks(field) ? undefined : usual(field)
    }
  }

  /** The error for a flag whose key no line has had. */
  unseenError(): Error | undefined {
    const [field] = this.#unseen
    return (
      field &&
      new Error(
        `--field ${field}=${this.keys[field]} does not fit: no line has that key. It reads JSON, CSV, TSV, LTSV and logfmt`,
      )
    )
  }
}

/** An entry for a record whose values have been found. */
export const recordEntry = (format: LogFormat, read: (field: Field) => unknown, zone: Clock): RequestEntry => ({
  format,
  userAgent: toHeader(read('userAgent')),
  request: requestFrom(read, zone),
})

export const NAME_THE_KEY = 'If it has them under a name of its own, give --field userAgent=KEY'
