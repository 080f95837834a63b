import { promisify } from 'node:util'
import { createGunzip, type Gunzip } from 'node:zlib'

/** Large, since each piece costs a wait for another thread. */
export const PIECE_BYTES = 500_000

export async function* gunzip(source: AsyncIterable<Buffer>, onCutShort: () => void): AsyncGenerator<Buffer> {
  const stream = createGunzip({ chunkSize: PIECE_BYTES })
  feed(stream, source).catch((error) => stream.destroy(error))
  try {
    yield* stream
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    if (!code?.startsWith('Z_')) throw error
    if (code !== 'Z_BUF_ERROR') throw new Error(`its gzip data is damaged (${message})`)
    // The error overtakes the data that was waiting to be read.
    yield stream.read() ?? Buffer.alloc(0)
    onCutShort()
  }
}

/** With `pipeline`, zlib would drop the last output of a file that is cut short, since the end comes with the last bytes. */
async function feed(stream: Gunzip, source: AsyncIterable<Buffer>): Promise<void> {
  const write = promisify(stream.write.bind(stream) as (bytes: Buffer, done: (error?: Error | null) => void) => void)
  for await (const bytes of source) await write(bytes)
  stream.end()
}
