import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js'
import { show } from '../../core/src/shared/index.ts'
import { peek } from './peek.ts'

/** The standard name of the encoding that `--encoding` gives. */
export function encodingNamed(label = 'utf-8'): string {
  const encoding = normalizeEncoding(label)
  if (encoding && encoding !== 'replacement') return encoding
  throw new Error(`--encoding cannot be ${show(label)}. Give one such as utf-8, latin1, windows-1251 or shift_jis`)
}

/** The tables of the East Asian encodings take long to load, so this must come before any text in one is read. */
export async function loadEncoding(encoding = 'utf-8'): Promise<void> {
  if (encoding !== 'utf-8') await import('@exodus/bytes/encoding.js')
}

/** Decodes one piece after another. A call with no bytes ends the text. */
export type Decoder = (bytes?: Buffer) => string

/** `head` is the first bytes of a text. A byte order mark in it beats `encoding`. */
export function decoderFor(head: Buffer, encoding = 'utf-8'): Decoder {
  const decoder = new TextDecoder(getBOMEncoding(head) ?? encoding)
  return (bytes) => decoder.decode(bytes, { stream: bytes !== undefined })
}

export async function* decoded(source: AsyncIterable<Buffer>, encoding?: string): AsyncGenerator<string> {
  const [head, bytes] = await peek(source)
  const decode = decoderFor(head, encoding)
  for await (const piece of bytes) yield decode(piece)
  yield decode()
}
