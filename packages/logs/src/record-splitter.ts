export const MAX_RECORD_BYTES = 1_000_000

/** Gets a record's text, or nothing for one that is too long, and the line that it starts on. */
export type OnRecord = (text: string | undefined, line: number) => void

/** CloudWatch, Azure, Bunny and Datadog put the array of a log's entries into an object. */
const ARRAY_IN_OBJECT = String.raw`\{\s{0,40}"(?:events|data|[rR]ecords)"\s?:\s?\[\s{0,40}(?=\{)`
/** Up to an object that is an element of an array, or that is spread over several lines. */
const BEFORE_OBJECT = new RegExp(
  String.raw`\ufeff?[ \t]*(?:${ARRAY_IN_OBJECT}|[[\],][ \t[\],]{0,20}(?=\{\s*")|(?=\{[ \t\r]*\n))`,
  'y',
)
/** A line that cannot continue an indented object ends it. That includes one that starts the next object. */
const JSON_TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}]|\n(?=[^\s"}[\],])/g
const NEWLINE = 10
const SPACE = 32

export function startsWithDigit(text: string, start: number): boolean {
  const code = text.charCodeAt(start)
  return code >= 48 && code <= 57
}

/** Cuts text into records: lines, and the objects of JSON that is not one object a line. */
export class RecordSplitter {
  readonly #onRecord: OnRecord
  #rest = ''
  #line = 1
  #isSkipping = false
  #endsLinesWithCr: boolean | undefined

  constructor(onRecord: OnRecord) {
    this.#onRecord = onRecord
  }

  push(chunk: string): void {
    // NUL is never part of a record. It fills the hole in a log that was truncated under its writer.
    let text = this.#rest + (chunk.includes('\0') ? chunk.replace(/\0+/g, '') : chunk)
    if (chunk.includes('\n')) this.#endsLinesWithCr ??= false
    else if (/\r./s.test(text)) this.#endsLinesWithCr ??= true
    if (this.#endsLinesWithCr) text = text.replace(/\r\n?/g, '\n')

    let at = 0
    if (this.#isSkipping) {
      at = text.indexOf('\n') + 1
      if (at === 0) return
      this.#isSkipping = false
      this.#line++
    }
    for (let next = this.#take(text, at); next > at; next = this.#take(text, at)) at = next

    this.#rest = text.slice(at)
    if (this.#rest.length > MAX_RECORD_BYTES) {
      this.#emit(this.#rest)
      this.#rest = ''
      this.#isSkipping = true
    }
  }

  get isBetweenRecords(): boolean {
    return this.#rest === '' && !this.#isSkipping && !this.#endsLinesWithCr
  }

  get lines(): number {
    return this.#line - 1
  }

  end(): void {
    if (this.#rest) this.#emit(this.#rest)
  }

  dropUnfinished(): void {
    this.#rest = ''
  }

  /** Emits the record at `start` if it is whole, and returns where the next one starts. */
  #take(text: string, start: number): number {
    if (start === text.length) return start
    const afterBlanks = text.charCodeAt(start) <= SPACE ? this.#skipBlankLines(text, start) : start
    if (afterBlanks > start) return afterBlanks
    BEFORE_OBJECT.lastIndex = start
    // Most logs' lines begin with a digit, and do not need the pattern.
    if (!startsWithDigit(text, start) && BEFORE_OBJECT.test(text)) {
      const end = objectEnd(text, BEFORE_OBJECT.lastIndex)
      if (end < 0) return start
      const object = text.slice(BEFORE_OBJECT.lastIndex, end)
      this.#emit(object)
      this.#line += text.slice(start, end).split('\n').length - 1
      return end
    }
    const end = text.indexOf('\n', start)
    if (end < 0) return start
    this.#emit(text.slice(start, end))
    this.#line++
    return end + 1
  }

  /** In one tight loop, since a small gzip file can hold a billion of them. */
  #skipBlankLines(text: string, start: number): number {
    let end = start
    let lines = 0
    for (let at = start; at < text.length; at++) {
      const code = text.charCodeAt(at)
      if (code > SPACE) break
      if (code !== NEWLINE) continue
      end = at + 1
      lines++
    }
    this.#line += lines
    return end
  }

  #emit(text: string): void {
    this.#onRecord(text.length > MAX_RECORD_BYTES ? undefined : text, this.#line)
  }
}

/** Where the object closes, or where a line shows that it was broken off. */
function objectEnd(text: string, start: number): number {
  let depth = 0
  JSON_TOKEN.lastIndex = start
  for (let token = JSON_TOKEN.exec(text); token; token = JSON_TOKEN.exec(text)) {
    if (token[0] === '\n') return token.index
    if (token[0] === '{') depth++
    if (token[0] === '}' && --depth === 0) return JSON_TOKEN.lastIndex
  }
  return -1
}
