import { readdirSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { OpenLog } from '../../../analysis/src/index.ts'
import { MINUTE } from '../../../core/src/shared/index.ts'
import { decoderFor, nameOf } from '../../../files/src/index.ts'
import { MAX_RECORD_BYTES } from '../../../logs/src/index.ts'
import { lineIds } from './line-ids.ts'
import { LogFile } from './log-file.ts'
import type { LogRecorder } from './log-recorder.ts'

const POLL_MS = 250
/** A server writes to a renamed file until it is told to open the new one. */
const RENAMED_QUIET_MS = MINUTE
const MARK_BYTES = 2000

/** One file that is being followed. */
interface Tail {
  file: LogFile
  position: number
  /** The bytes just before `position`. If they change, the file was truncated. */
  last: Buffer
  decode: ((bytes: Buffer) => string) | undefined
  unfinished: string
  idOf: (hash: number) => number
  grewAt: number
}

const tailOf = (file: LogFile): Tail => ({
  file,
  position: 0,
  last: Buffer.alloc(0),
  decode: undefined,
  unfinished: '',
  idOf: lineIds(),
  grewAt: Date.now(),
})

/** Follows one name, through rotation by rename and by copy-and-truncate. */
class Follower {
  readonly #path: string
  readonly #logs: LogRecorder
  readonly #encoding: string | undefined
  /** One for all its files, so that the first few lines of a new file do not decide its format. */
  readonly #log: OpenLog
  /** The current file is the last. */
  #tails: Tail[]

  constructor(path: string, logs: LogRecorder, encoding: string | undefined) {
    this.#path = path
    this.#logs = logs
    this.#encoding = encoding
    this.#log = logs.open(path)
    this.#tails = [tailOf(new LogFile(path))]
  }

  async poll(): Promise<void> {
    const named = statSync(this.#path, { throwIfNoEntry: false })
    if (named && named.ino !== this.#tails.at(-1)?.file.stats().ino) this.#openNew()
    for (const tail of this.#tails) {
      if (!tail.file.bytes(tail.position - tail.last.length, tail.position).equals(tail.last))
        await this.#startOver(tail)
      await this.#readOn(tail)
    }
    const ended = this.#tails.slice(0, -1).filter(({ grewAt }) => Date.now() - grewAt > RENAMED_QUIET_MS)
    for (const { file } of ended) file.close()
    this.#tails = this.#tails.filter((tail) => !ended.includes(tail))
  }

  #openNew(): void {
    try {
      const tail = tailOf(new LogFile(this.#path))
      Object.assign(this.#tails.at(-1) ?? {}, { grewAt: Date.now() })
      this.#tails.push(tail)
    } catch {
      // A rotation sets the new file's owner a moment after it creates it. The next poll tries again.
    }
  }

  async #readOn(tail: Tail): Promise<void> {
    const { file } = tail
    if (file.isCompressed()) return
    for await (const bytes of file.chunks(tail.position, file.stats().size)) {
      tail.decode ??= decoderFor(bytes, this.#encoding)
      tail.position += bytes.length
      tail.last = Buffer.from(bytes.subarray(-MARK_BYTES))
      tail.grewAt = Date.now()
      const text = tail.unfinished + tail.decode(bytes).replaceAll('\0', '')
      const end = text.length > MAX_RECORD_BYTES ? text.length : text.lastIndexOf('\n') + 1
      tail.unfinished = text.slice(end)
      this.#logs.idOf = tail.idOf
      await this.#log.push(Buffer.from(text.slice(0, end)))
    }
    await this.#log.catchUp()
  }

  /** The lines that came after the last poll are only in the copy. */
  async #startOver(tail: Tail): Promise<void> {
    const folder = dirname(this.#path)
    for (const name of readdirSync(folder).filter((name) =>
      name.startsWith(basename(this.#path).replace(/\.\w+$/, '')),
    )) {
      const stats = statSync(join(folder, name), { throwIfNoEntry: false })
      if (!stats?.isFile() || stats.size <= tail.position || Date.now() - stats.mtimeMs > RENAMED_QUIET_MS) continue
      const file = new LogFile(join(folder, name))
      if (file.bytes(tail.position - tail.last.length, tail.position).equals(tail.last))
        await this.#readOn({ ...tail, file })
      file.close()
    }
    Object.assign(tail, tailOf(tail.file))
  }
}

/** Records the files, and then what is added to them, until the signal comes. */
export async function follow(
  paths: string[],
  logs: LogRecorder,
  encoding: string | undefined,
  signal: AbortSignal,
): Promise<void> {
  const followers: Follower[] = []
  for (const path of paths) {
    if (path === '-' || !statSync(path).isFile()) throw new Error(`--follow needs files, and ${nameOf(path)} is none`)
    const file = new LogFile(path)
    const isCompressed = file.isCompressed()
    file.close()
    if (isCompressed) await logs.record(path)
    else followers.push(new Follower(path, logs, encoding))
  }
  for (let isLast = false; !isLast; await setTimeout(isLast ? 0 : POLL_MS)) {
    isLast = signal.aborted
    for (const follower of followers) await follower.poll()
    await logs.judge.drain()
    await logs.recorder.flush()
  }
}
