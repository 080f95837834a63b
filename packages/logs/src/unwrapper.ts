import { isRecord } from '../../core/src/shared/index.ts'
import type { Unescaper } from './escapes.ts'
import { MAX_RECORD_BYTES, type OnRecord, startsWithDigit } from './record-splitter.ts'
import { parseLeniently } from './records/json-values.ts'

/** Files that were joined can have one in the middle. */
const BYTE_ORDER_MARKS = /^\ufeff+/
// biome-ignore lint/suspicious/noControlCharactersInRegex: Docker Compose colours its prefix
const COLOURS = /\x1b\[[\d;]*m/g
/** RFC 5424. Other prefixes need no pattern, since each format looks past them; this one holds dashes and quotes. */
const SYSLOG = /^<\d{1,3}>1 (\S+ )(?:\S+ ){4}(?:-|(?:\[[^\]]*\])+) \ufeff?/
const CRI = /^\d{4}-\d\d-\d\dT\S{8,30} (stdout|stderr) ([FP])(?: |$)/
const DOCKER_START = '{"log":"'
/** Docker splits a line at 16 KB. */
const DOCKER_PART_BYTES = 16_000

/** A line, or a piece of one, as a container runtime recorded it. */
interface Part {
  stream: string
  text: string
  isLast: boolean
}

/** Takes off what containers and syslog put around a line, and joins the lines that they split. */
export class Unwrapper {
  readonly #onLine: OnRecord
  readonly #unescaper: Unescaper
  /** By stream. */
  readonly #unfinished = new Map<string, { text: string | undefined; line: number }>()

  constructor(unescaper: Unescaper, onLine: OnRecord) {
    this.#unescaper = unescaper
    this.#onLine = onLine
  }

  push(record: string | undefined, line: number): void {
    if (record === undefined || isBare(record)) {
      this.#onLine(record, line)
      return
    }
    const text = record.replace(COLOURS, '').replace(BYTE_ORDER_MARKS, '')
    const part = containerPart(text, this.#unescaper)
    if (part) this.#join(part, line)
    else this.#onLine(text.replace(SYSLOG, stampForHaproxy), line)
  }

  end(): void {
    for (const { text, line } of this.#unfinished.values()) this.#onLine(text, line)
  }

  get isBetweenRecords(): boolean {
    return this.#unfinished.size === 0
  }

  dropUnfinished(): void {
    this.#unfinished.clear()
  }

  #join({ stream, text: part, isLast }: Part, partLine: number): void {
    const { text: start, line } = this.#unfinished.get(stream) ?? { text: '', line: partLine }
    const text = start === undefined || start.length + part.length > MAX_RECORD_BYTES ? undefined : start + part
    if (isLast) {
      this.#unfinished.delete(stream)
      this.#onLine(text, line)
    } else {
      this.#unfinished.set(stream, { text, line })
    }
  }
}

/** HAProxy's own time has no offset, so its lines keep syslog's. */
const stampForHaproxy = (prefix: string, stamp: string): string => (prefix.includes(' haproxy') ? stamp : '')

/** Most lines begin with an address, a plain date or a key, and need none of the patterns. */
function isBare(record: string): boolean {
  const isPlain = startsWithDigit(record, 0)
    ? record[10] !== 'T' || !record.includes(' std', 19)
    : /^(?:[a-z]|\{"(?!log"))/.test(record)
  return isPlain && !record.includes('\x1b')
}

function containerPart(text: string, unescaper: Unescaper): Part | undefined {
  const cri = CRI.exec(text)
  if (cri)
    return { stream: cri[1] as string, text: text.slice(cri[0].length).replace(/\r$/, ''), isLast: cri[2] === 'F' }

  const docker = text.startsWith(DOCKER_START) && parseLeniently(text, unescaper)
  if (!isRecord(docker) || typeof docker.log !== 'string') return undefined
  const isLast = docker.log.endsWith('\n') || Buffer.byteLength(docker.log) < DOCKER_PART_BYTES
  return { stream: docker.stream === 'stderr' ? 'stderr' : 'stdout', text: docker.log, isLast }
}
