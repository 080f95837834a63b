import { Gunzip } from 'minizlib'

/** Deflate expands a thousandfold at most, so this limits what one step holds in memory. */
const SLICE_BYTES = 16 * 1024

/** minizlib works synchronously. So unlike `node:zlib`, it delivers all the data before it reports an early end. */
export async function* gunzip(source: AsyncIterable<Buffer>, onCutShort: () => void): AsyncGenerator<Buffer> {
  const inflated: Buffer[] = []
  const stream = new Gunzip({})
  stream.on('data', (chunk) => inflated.push(chunk))
  stream.on('error', (error) => {
    const { code, message } = error as NodeJS.ErrnoException
    if (code !== 'Z_BUF_ERROR') throw new Error(`its gzip data is damaged (${message})`)
    onCutShort()
  })
  for await (const chunk of source) {
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
      stream.write(chunk.subarray(at, at + SLICE_BYTES))
      yield* inflated.splice(0)
    }
  }
  stream.end()
  yield* inflated
}
