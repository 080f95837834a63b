import { allocate, areEqual, maskOf } from './bytes'
import { answer } from './host'

const MAX_LENGTH: usize = 1000
/** A power of two. Half of them are used. */
const SLOTS = 1 << 16
const ENTRIES_BYTES: usize = 4_000_000
/** Then it gives up a slot, so that texts which were made to collide cost no more than new ones. */
const MAX_PROBES: u32 = 8
const MULTIPLIER = (u64(0x9e3779b9) << 32) | 0x7f4a7c15

/** The text's bytes follow it. */
@unmanaged
class Entry {
  hash: u32 = 0
  question: i32 = 0
  length: usize = 0
  answer: i32 = 0
}

/** Remembers JavaScript's answers by the bytes of their texts, since a log repeats most of its values. */
export class Memo {
  /** Where each slot's entry begins, or 0. */
  private slots: StaticArray<usize> = new StaticArray<usize>(SLOTS)
  private entries: usize = allocate(ENTRIES_BYTES)
  private used: usize = 0
  private count: i32 = 0

  ask(question: i32, start: usize, end: usize): i32 {
    const length = end - start
    if (length > MAX_LENGTH) return answer(question, start, end)
    const hash = hashOf(question, start, end)
    let slot = 0
    for (let probe: u32 = 0; probe < MAX_PROBES; probe++) {
      slot = (hash + probe) & (SLOTS - 1)
      const at = this.slots[slot]
      if (at === 0) break
      const entry = changetype<Entry>(at)
      if (entry.hash !== hash || entry.question !== question || entry.length !== length) continue
      if (areEqual(start, at + offsetof<Entry>(), length)) return entry.answer
    }
    return this.learn(slot, hash, question, start, length)
  }

  forget(): void {
    this.slots.fill(0)
    this.used = 0
    this.count = 0
  }

  private learn(slot: i32, hash: u32, question: i32, start: usize, length: usize): i32 {
    const size = (offsetof<Entry>() + length + 3) & ~3
    if (this.used + size > ENTRIES_BYTES || this.count * 2 >= SLOTS) this.forget()
    const at = this.entries + this.used
    const entry = changetype<Entry>(at)
    entry.hash = hash
    entry.question = question
    entry.length = length
    entry.answer = answer(question, start, start + length)
    memory.copy(at + offsetof<Entry>(), start, length)
    this.slots[slot] = at
    this.used += size
    this.count++
    return entry.answer
  }
}

function hashOf(question: i32, start: usize, end: usize): u32 {
  let hash = u64(question)
  let at = start
  for (; at + 8 <= end; at += 8) hash = (rotl(hash, 29) ^ load<u64>(at)) * MULTIPLIER
  const rest = load<u64>(at) & maskOf(end - at)
  return u32(((rotl(hash, 29) ^ rest) * MULTIPLIER) >> 40)
}
