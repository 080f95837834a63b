import { isUtf8 } from 'node:buffer'
import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { fileError } from './file-error.ts'
import { gunzip } from './gunzip.ts'

const NEWLINE = 10
const HEAD_BYTES = 6
/** Just under the size at which V8 gives each string pages of its own. */
const CHUNK_BYTES = 120_000
const OTHER_ARCHIVES: [signature: RegExp, name: string, unpack: string][] = [
  [/^504b0304/, 'zip', 'unzip -p'],
  [/^425a683\d/, 'bzip2', 'bzcat'],
  [/^fd377a585a00/, 'xz', 'xzcat'],
  [/^28b52ffd/, 'zstd', 'zstdcat'],
]
const UTF_16: [signature: RegExp, encoding: string][] = [
  [/^(?:fffe|(?!00)..00..00)/, 'utf-16le'],
  [/^(?:feff|00(?!00)..00)/, 'utf-16be'],
]

/**
 * A file or standard input in pieces, unzipped, with one character for each byte. That is the
 * cheapest form to scan, and it survives logs that mix encodings; `decodeBytes` finishes a field.
 */
export async function* readChunks(path: string, onCutShort: () => void): AsyncGenerator<string> {
  try {
    yield* unpack(bytesOf(path), onCutShort)
  } catch (error) {
    throw fileError('read', path, error)
  }
}

/** A chunk is valid only until the next is asked for, since a file's chunks share one buffer. */
async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  if (path === '-') return yield* process.stdin
  // A pipe can block.
  if (!statSync(path).isFile()) return yield* createReadStream(path)

  const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
  const descriptor = openSync(path, 'r')
  try {
    for (let position = 0; ; ) {
      const size = readSync(descriptor, buffer, 0, CHUNK_BYTES, position)
      if (size === 0) return
      // Ending with a whole line spares the reader from copying the next chunk onto the rest.
      const end = buffer.lastIndexOf(NEWLINE, size - 1) + 1 || size
      position += end
      yield buffer.subarray(0, end)
      // Lets DNS answers in.
      await setImmediate()
    }
  } finally {
    closeSync(descriptor)
  }
}

async function* unpack(source: AsyncIterable<Buffer>, onCutShort: () => void, depth = 0): AsyncGenerator<string> {
  const [head, bytes] = await peek(source)
  if (head.startsWith('1f8b') && depth < 2) return yield* unpack(gunzip(bytes, onCutShort), onCutShort, depth + 1)

  const [, archive, command] = OTHER_ARCHIVES.find(([signature]) => signature.test(head)) ?? []
  if (archive)
    throw new Error(
      `it is in ${archive} format. Unpack it first, or pipe it in with "${command}" and give - as the file`,
    )

  const encoding = UTF_16.find(([signature]) => signature.test(head))?.[1]
  const decoder = encoding && new TextDecoder(encoding)
  for await (const chunk of bytes) {
    yield (decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk).toString('latin1')
  }
}

/** The first bytes in hex, and the whole source again. A pipe may deliver them one at a time. */
async function peek(source: AsyncIterable<Buffer>): Promise<[string, AsyncIterable<Buffer>]> {
  const iterator = source[Symbol.asyncIterator]()
  let head = Buffer.alloc(0)
  while (head.length < HEAD_BYTES) {
    const next = await iterator.next()
    if (next.done) break
    head = Buffer.concat([head, next.value])
  }
  async function* whole(): AsyncGenerator<Buffer> {
    yield head
    yield* { [Symbol.asyncIterator]: () => iterator }
  }
  return [head.toString('hex', 0, HEAD_BYTES), whole()]
}

/** Reads one character for each byte as UTF-8 where that is valid, and otherwise as Latin-1. */
export function decodeBytes(text: string): string {
  if (!/[\x80-\xff]/.test(text) || /[\u0100-\uffff]/.test(text)) return text
  const bytes = Buffer.from(text, 'latin1')
  return isUtf8(bytes) ? bytes.toString() : text
}

/** A copy of a string: a slice would keep its whole chunk alive. */
export const detached = (text: string): string => Buffer.from(text).toString()

/** A whole small file, however it was saved. */
export async function readTextFile(path: string, maxBytes: number): Promise<string> {
  let text = ''
  const refuse = (): never => {
    throw new Error('its gzip data ends early')
  }
  for await (const chunk of readChunks(path, refuse)) {
    text += chunk
    if (text.length > maxBytes) throw fileError('read', path, new Error(`it is over ${maxBytes / 1e6} MB`))
  }
  return decodeBytes(text.replace(/^\xef\xbb\xbf/, ''))
}
