import { allocate, byteAt, COLON, Literal, newLiteral, nextStop, QUOTE } from './bytes'
import { answers } from './fields'
import { UNUSUAL } from './protocol'

const KEYS_REMEMBERED = 256
const MAX_KEY_BYTES: usize = 200

/** In place of where something ends. */
export const BROKEN: usize = 0

/** What one key of one object means. */
export class Meaning {
  /** NO_SLOT if its value is no field. Of two keys for a field, the lower rank counts. */
  slot: i32 = 0
  rank: i32 = 0
  isMark: bool = false
  /** A line that has it needs a parser. */
  isUnusual: bool = false
  fixedValue: Literal | null = null
  /** The keys of its own object. */
  inner: Keys | null = null
}

export class Key {
  /** With its quotes and its colon. */
  written!: Literal
  meaning!: Meaning
}

/** The keys of the objects at one place in a log's lines. */
export class Keys {
  /** Those of the last object, in their order. The next object nearly always has the same. */
  private expected: Key[] = []

  constructor(private question: i32) {}

  /** The key that begins at a place, and is its object's key number `index`. Nothing if only a parser can tell what it means. */
  at(start: usize, index: i32): Key | null {
    const place = min(index, KEYS_REMEMBERED)
    const isKnown = place < this.expected.length && this.expected[place].written.standsAt(start)
    return isKnown ? this.expected[place] : this.learn(start, place)
  }

  private learn(start: usize, place: i32): Key | null {
    const end = keyEnd(start)
    if (end === BROKEN || end - start > MAX_KEY_BYTES) return null
    const answer = answers.ask(this.question, start + 1, end - 2)
    if (answer === UNUSUAL) return null
    const meaning = changetype<Meaning>(answer)
    if (place === this.expected.length) this.expected.push({ written: newLiteral(allocate(MAX_KEY_BYTES), 0), meaning })
    const key = this.expected[place]
    memory.copy(key.written.start, start, end - start)
    key.written.pointTo(key.written.start, end - start)
    key.meaning = meaning
    return key
  }
}

export function newKeys(question: i32): Keys {
  return new Keys(question)
}

export function newMeaning(
  slot: i32,
  rank: i32,
  isMark: bool,
  isUnusual: bool,
  fixedValue: Literal | null,
  inner: Keys | null,
): Meaning {
  return { slot, rank, isMark, isUnusual, fixedValue, inner }
}

/** The place after a key's colon. */
export function keyEnd(start: usize): usize {
  if (byteAt(start) !== QUOTE) return BROKEN
  const stop = nextStop(start + 1)
  return byteAt(stop) === QUOTE && byteAt(stop + 1) === COLON ? stop + 2 : BROKEN
}
