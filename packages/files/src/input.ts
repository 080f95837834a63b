import { closeSync, createReadStream, openSync, read, statSync } from 'node:fs'
import { promisify } from 'node:util'
import { getBOMEncoding, legacyHookDecode, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js'
import { show } from '../../core/src/shared/index.ts'
import { BLOCK_BYTES, SharedBuffers } from './blocks.ts'
import { fileError } from './file-error.ts'

/** Enough to reach the signature of a tar archive. */
const HEAD_BYTES = 262
const readLater = promisify(read)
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
  { encoding, onCutShort }: ReadOptions,
): AsyncGenerator<string> {
  let decode: Decoder | undefined
  for await (const bytes of unpacked(source, path, onCutShort)) {
    decode ??= decoderFor(bytes, encoding)
    yield decode(bytes)
  }
  yield decode?.() ?? ''
}

/** The bytes of a source, unzipped. The first piece is long enough to hold a byte order mark. */
export async function* unpacked(
  source: AsyncIterable<Buffer>,
  path: string,
  onCutShort: () => void,
): AsyncGenerator<Buffer> {
  try {
    yield* await unpack(source, onCutShort)
  } catch (error) {
    throw fileError('read', path, error)
  }
}

/** Of a file or of standard input. One of the buffers is always being filled, so with two a piece is valid only until the next is asked for. */
export async function* bytesOf(path: string, buffers = new SharedBuffers(2)): AsyncGenerator<Buffer> {
  if (path === '-') return yield* process.stdin
  if (!statSync(path).isFile()) return yield* createReadStream(path)

  const descriptor = openSync(path, 'r')
  const readNext = () => readLater(descriptor, buffers.next(), 0, BLOCK_BYTES, null)
  let reading = readNext()
  try {
    for (let piece = await reading; piece.bytesRead > 0; piece = await reading) {
      // The next piece is read while this one is used. Its error is thrown in its turn.
      reading = readNext()
      reading.catch(() => {})
      yield piece.buffer.subarray(0, piece.bytesRead)
    }
  } finally {
    await reading.finally(() => closeSync(descriptor))
  }
}

/** 0 where it is not known. */
export const sizeOf = (path: string): number =>
  path === '-' ? 0 : (statSync(path, { throwIfNoEntry: false })?.size ?? 0)

async function unpack(
  source: AsyncIterable<Buffer>,
  onCutShort: () => void,
  depth = 0,
): Promise<AsyncIterable<Buffer>> {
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
  if (!archive) return bytes
  throw new Error(`it is in ${archive} format. Unpack it first, or pipe it in with "${command}" and give - as the file`)
}

/** A source's first bytes, and the whole source again. A pipe may deliver them one at a time. */
async function peek(source: AsyncIterable<Buffer>): Promise<[head: Buffer, bytes: AsyncIterable<Buffer>]> {
  const iterator = source[Symbol.asyncIterator]()
  let head: Buffer = Buffer.alloc(0)
  while (head.length < HEAD_BYTES) {
    const next = await iterator.next()
    if (next.done) break
    head = head.length === 0 && next.value.length >= HEAD_BYTES ? next.value : Buffer.concat([head, next.value])
  }
  async function* whole(): AsyncGenerator<Buffer> {
    yield head
    yield* { [Symbol.asyncIterator]: () => iterator }
  }
  return [head, whole()]
}

/** A whole small file, unzipped. */
export async function readSmallFile(path: string, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  try {
    const bytes = await unpack(bytesOf(path), () => {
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

/** It decodes one piece after another, and with none ends the text. */
type Decoder = (bytes?: Buffer) => string

/** `head` is the first bytes of a text. */
export function decoderFor(head: Buffer, encoding = 'utf-8'): Decoder {
  const decoder = new TextDecoder(getBOMEncoding(head) ?? encoding)
  return (bytes) => decoder.decode(bytes, { stream: bytes !== undefined })
}

/** A text's bytes in UTF-8, whatever they are in. */
export async function* asUtf8(source: AsyncIterable<Buffer>, encoding = 'utf-8'): AsyncGenerator<Buffer> {
  const [head, bytes] = await peek(source)
  if ((getBOMEncoding(head) ?? encoding) === 'utf-8') return yield* bytes
  const decode = decoderFor(head, encoding)
  for await (const piece of bytes) yield Buffer.from(decode(piece))
  yield Buffer.from(decode())
}
