import { createHash, type Hash } from 'node:crypto'
import { closeSync, fstatSync, openSync, readSync, type Stats } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { fileError, type LogPlace } from '../../../files/src/index.ts'

const CHUNK_BYTES = 120_000
const NEWLINE = 10

/** One open file, whatever its name becomes. */
export class LogFile {
  readonly path: string
  readonly site: string | undefined
  readonly #descriptor: number
  readonly #buffer = Buffer.allocUnsafe(CHUNK_BYTES)

  constructor({ path, site }: LogPlace) {
    this.site = site
    this.path = path
    try {
      this.#descriptor = openSync(path, 'r')
    } catch (error) {
      throw fileError('read', path, error)
    }
  }

  stats(): Stats {
    return fstatSync(this.#descriptor)
  }

  /** One chunk at most, which is valid until the next read. */
  bytes(from: number, to: number): Buffer {
    return this.#buffer.subarray(
      0,
      readSync(this.#descriptor, this.#buffer, 0, Math.max(Math.min(CHUNK_BYTES, to - from), 0), from),
    )
  }

  async *chunks(from: number, to: number, hash?: Hash): AsyncGenerator<Buffer> {
    for (let at = from, bytes = this.bytes(at, to); bytes.length > 0; bytes = this.bytes(at, to)) {
      at += bytes.length
      hash?.update(bytes)
      yield Buffer.from(bytes)
      // Gives the event loop a turn, so that DNS answers arrive.
      await setImmediate()
    }
  }

  /** Hashes the file's first `length` bytes. The caller may add more to the hash. */
  hashOf(length: number): Hash {
    const hash = createHash('sha1')
    for (let at = 0; at < length; at += CHUNK_BYTES) hash.update(this.bytes(at, length))
    return hash
  }

  /** Where the last line ends that is whole within `length` bytes, if that is near. */
  lineEndBefore(length: number): number | undefined {
    const from = Math.max(length - CHUNK_BYTES, 0)
    const end = this.bytes(from, length).lastIndexOf(NEWLINE)
    return end < 0 ? undefined : from + end + 1
  }

  isCompressed(): boolean {
    return this.bytes(0, 2).toString('hex') === '1f8b'
  }

  close(): void {
    closeSync(this.#descriptor)
  }
}
