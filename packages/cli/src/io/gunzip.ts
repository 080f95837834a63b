import { createGunzip } from 'node:zlib'

/** Deflate expands a thousandfold at most, so this bounds what one step holds in memory. */
const SLICE_BYTES = 16 * 1024

/** Unlike a piped stream, this delivers all that could be inflated before it reports a file that ends early. */
export async function* gunzip(source: AsyncIterable<Buffer>, onCutShort: () => void): AsyncGenerator<Buffer> {
  const inflated: Buffer[] = []
  let fail: (error: Error) => void
  const stream = createGunzip({ chunkSize: 64 * 1024 })
    .on('data', (chunk: Buffer) => inflated.push(chunk))
    .on('error', (error) => fail(error))
  const step = (start: (done: () => void) => void): Promise<void> =>
    new Promise((resolve, reject) => {
      fail = reject
      start(resolve)
    })

  try {
    for await (const chunk of source) {
      for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
        if (stream.readableEnded) throw new Error('more data follows the end of its gzip stream')
        await step((done) => stream.write(chunk.subarray(at, at + SLICE_BYTES), (error) => error || done()))
        yield* inflated.splice(0)
      }
    }
    if (!stream.readableEnded) await step((done) => stream.once('end', done).end())
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    if (code !== 'Z_BUF_ERROR')
      throw code?.startsWith('Z_') ? new Error(`its gzip data is damaged (${message})`) : error
    onCutShort()
  } finally {
    stream.destroy()
  }
  yield* inflated
}
