import { createReadStream, statSync } from 'node:fs'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { decoded } from './encodings.ts'
import { fileError } from './file-error.ts'
import { gunzip, PIECE_BYTES } from './gunzip.ts'
import { HEAD_BYTES, peek } from './peek.ts'

const OTHER_ARCHIVES: [signature: RegExp, name: string, unpack: string][] = [
  [/^1f8b/, 'double gzip', 'zcat'],
  [/^504b0304/, 'zip', 'unzip -p'],
  [/^425a683\d/, 'bzip2', 'bzcat'],
  [/^fd377a585a00/, 'xz', 'xzcat'],
  [/^28b52ffd/, 'zstd', 'zstdcat'],
  [/^377abcaf271c/, '7z', '7z x -so'],
  [/^04224d18/, 'lz4', 'lz4cat'],
  [/^50415231/, 'Parquet', 'duckdb -csv -c "FROM read_parquet(\'FILE\')"'],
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

/** Decodes bytes from any source. `path` is what errors call them. */
export const decodeChunks = (
  source: AsyncIterable<Buffer>,
  path: string,
  { encoding, onCutShort }: ReadOptions,
): AsyncGenerator<string> => decoded(unpacked(source, path, onCutShort), encoding)

export async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  yield* path === '-' ? process.stdin : createReadStream(path, { highWaterMark: PIECE_BYTES })
}

/** Gives 0 where the size is not known. */
export const sizeOf = (path: string): number =>
  path === '-' ? 0 : (statSync(path, { throwIfNoEntry: false })?.size ?? 0)

/** The bytes of a source, unzipped. `path` is what errors call it. */
export async function* unpacked(
  source: AsyncIterable<Buffer>,
  path: string,
  onCutShort: () => void,
): AsyncGenerator<Buffer> {
  try {
    const [head, bytes] = await peek(source)
    const [start, plain] = head.toString('hex', 0, 2) === '1f8b' ? await peek(gunzip(bytes, onCutShort)) : [head, bytes]
    refuseArchive(start)
    yield* plain
  } catch (error) {
    throw fileError('read', path, error)
  }
}

function refuseArchive(head: Buffer): void {
  const hex = head.toString('hex', 0, HEAD_BYTES)
  const [, archive, command] = OTHER_ARCHIVES.find(([signature]) => signature.test(hex)) ?? []
  if (archive)
    throw new Error(
      `it is in ${archive} format. Unpack it first, or give - as the file and pipe it in with: ${command}`,
    )
}

export function refuseCutShort(): never {
  throw new Error('its gzip data ends early')
}

/** A whole small file, unzipped. */
export async function readSmallFile(path: string, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of unpacked(bytesOf(path), path, refuseCutShort)) {
    size += chunk.length
    if (size > maxBytes) throw fileError('read', path, new Error(`it is over ${maxBytes / 1e6} MB`))
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** As UTF-8, or as its byte order mark says. */
export const readTextFile = async (path: string, maxBytes: number): Promise<string> =>
  legacyHookDecode(await readSmallFile(path, maxBytes), 'utf-8')
