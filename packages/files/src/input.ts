import { closeSync, createReadStream, openSync, read, statSync } from 'node:fs'
import { promisify } from 'node:util'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { BufferRing } from './buffer-ring.ts'
import { decoded } from './encodings.ts'
import { fileError } from './file-error.ts'
import { HEAD_BYTES, peek } from './peek.ts'

const READ_BYTES = 960_000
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

export interface ReadOptions {
  /** Used unless the file starts with a byte order mark. */
  encoding?: string | undefined
  onCutShort: () => void
}

/** The text of a file or of standard input, in pieces. It may be gzipped. */
export const readChunks = (path: string, options: ReadOptions): AsyncGenerator<string> =>
  decodeChunks(bytesOf(path), path, options)

/** The same for bytes from elsewhere. `path` is what errors call them. */
export const decodeChunks = (
  source: AsyncIterable<Buffer>,
  path: string,
  { encoding, onCutShort }: ReadOptions,
): AsyncGenerator<string> => decoded(unpacked(source, path, onCutShort), encoding)

/** The bytes of a source, unzipped. */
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
export async function* bytesOf(
  path: string,
  buffers = new BufferRing(2, () => Buffer.allocUnsafe(READ_BYTES)),
): AsyncGenerator<Buffer> {
  if (path === '-') return yield* process.stdin
  if (!statSync(path).isFile()) return yield* createReadStream(path)

  const descriptor = openSync(path, 'r')
  const readNext = (buffer = buffers.next()) => readLater(descriptor, buffer, 0, buffer.length, null)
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
