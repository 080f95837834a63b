import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { getBOMEncoding, legacyHookDecode, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js'
import { show } from '../../core/src/shared/index.ts'
import { fileError } from './file-error.ts'

const NEWLINE = 10
/** Enough to reach the signature of a tar archive. */
const HEAD_BYTES = 262
/** Just under the size at which V8 gives each string pages of its own. */
const CHUNK_BYTES = 120_000
const OTHER_ARCHIVES: [signature: RegExp, name: string, unpack: string][] = [
  [/^504b0304/, 'zip', 'unzip -p'],
  [/^425a683\d/, 'bzip2', 'bzcat'],
  [/^fd377a585a00/, 'xz', 'xzcat'],
  [/^28b52ffd/, 'zstd', 'zstdcat'],
  [/^377abcaf271c/, '7z', '7z x -so'],
  [/^04224d18/, 'lz4', 'lz4cat'],
  [/^.{514}7573746172/, 'tar', 'tar -xOf'],
]

/** The standard name of the encoding that `--encoding` gives. */
export function encodingNamed(label = 'utf-8'): string {
  const encoding = normalizeEncoding(label)
  if (encoding && encoding !== 'replacement') return encoding
  throw new Error(`--encoding cannot be ${show(label)}. Give one such as utf-8, latin1, windows-1251 or shift_jis`)
}

/** The tables of the East Asian encodings take long to load, so this must come before any text in one is read. */
export async function loadEncoding(encoding: string): Promise<void> {
  if (encoding !== 'utf-8') await import('@exodus/bytes/encoding.js')
}

export interface ReadOptions {
  /** Used unless the file starts with a byte order mark. */
  encoding?: string | undefined
  onCutShort: () => void
}

/** The text of a file or of standard input, in pieces. It may be gzipped. */
export const readChunks = (path: string, options: ReadOptions): AsyncGenerator<string> =>
  decodeChunks(bytesOf(path), path, options)

/** The same for bytes from elsewhere. `path` is what errors call them. */
export async function* decodeChunks(
  source: AsyncIterable<Buffer>,
  path: string,
  { encoding = 'utf-8', onCutShort }: ReadOptions,
): AsyncGenerator<string> {
  try {
    const [head, bytes] = await unpack(source, onCutShort)
    const decode = decoderFor(head, encoding)
    for await (const chunk of bytes) yield decode(chunk)
    yield decode()
  } catch (error) {
    throw fileError('read', path, error)
  }
}

/** A chunk is valid only until the next is asked for, since a file's chunks share one buffer. */
async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  if (path === '-') return yield* process.stdin
  // A synchronous read from a pipe would stop DNS answers from arriving.
  if (!statSync(path).isFile()) return yield* createReadStream(path)

  const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
  const descriptor = openSync(path, 'r')
  try {
    for (let position = 0; ; ) {
      const size = readSync(descriptor, buffer, 0, CHUNK_BYTES, position)
      if (size === 0) return
      // A chunk that ends with a whole line need not be joined to the next one, which would copy both.
      const end = buffer.lastIndexOf(NEWLINE, size - 1) + 1 || size
      position += end
      yield buffer.subarray(0, end)
      // Gives the event loop a turn, so that DNS answers arrive.
      await setImmediate()
    }
  } finally {
    closeSync(descriptor)
  }
}

/** A source's first bytes, and the whole source again. */
type Peeked = [head: Buffer, bytes: AsyncIterable<Buffer>]

async function unpack(source: AsyncIterable<Buffer>, onCutShort: () => void, depth = 0): Promise<Peeked> {
  const [head, bytes] = await peek(source)
  const hex = head.toString('hex', 0, HEAD_BYTES)
  if (hex.startsWith('1f8b') && depth < 2) {
    const { gunzip } = await import('./gunzip.ts')
    return unpack(gunzip(bytes, onCutShort), onCutShort, depth + 1)
  }

  if (hex.startsWith('50415231')) {
    throw new Error(`it is in Parquet format. Export it as CSV, as with: duckdb -csv -c "FROM read_parquet('FILE')"`)
  }
  const [, archive, command] = OTHER_ARCHIVES.find(([signature]) => signature.test(hex)) ?? []
  if (!archive) return [head, bytes]
  throw new Error(`it is in ${archive} format. Unpack it first, or pipe it in with "${command}" and give - as the file`)
}

/** A pipe may deliver the first bytes one at a time. */
async function peek(source: AsyncIterable<Buffer>): Promise<Peeked> {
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
  return [head, whole()]
}

/** A copy of a string: a slice would keep its whole chunk alive. */
export const detached = (text: string): string => Buffer.from(text).toString()

/** A whole small file, unzipped. */
export async function readSmallFile(path: string, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  try {
    const [, bytes] = await unpack(bytesOf(path), () => {
      throw new Error('its gzip data ends early')
    })
    for await (const chunk of bytes) {
      size += chunk.length
      if (size > maxBytes) throw new Error(`it is over ${maxBytes / 1e6} MB`)
      chunks.push(Buffer.from(chunk))
    }
  } catch (error) {
    throw fileError('read', path, error)
  }
  return Buffer.concat(chunks)
}

/** As UTF-8, or as its byte order mark says. */
export const readTextFile = async (path: string, maxBytes: number): Promise<string> =>
  legacyHookDecode(await readSmallFile(path, maxBytes), 'utf-8')

/** `head` is the first bytes of a text. The result decodes one piece after another, and with none ends the text. */
export function decoderFor(head: Buffer, encoding = 'utf-8'): (bytes?: Buffer) => string {
  const decoder = new TextDecoder(getBOMEncoding(head) ?? encoding)
  return (bytes) => decoder.decode(bytes, { stream: bytes !== undefined })
}
