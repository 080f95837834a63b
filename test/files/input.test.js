import { setTimeout } from 'node:timers/promises'
import { constants, gunzipSync, gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { readChunks, readTextFile } from '../../packages/files/src/input.ts'
import { combined, scratchFile } from '../support/cli.js'
import { REAL, times } from '../support/world.js'

const textOf = (content, maxBytes = 1e6) => readTextFile(scratchFile('input', content), maxBytes)

test.for([
  ['UTF-8 with a byte order mark', Buffer.from('\ufeffcafé')],
  ['UTF-16', Buffer.from('\ufeffcafé', 'utf16le')],
  ['gzip in two parts', Buffer.concat([gzipSync('ca'), gzipSync('fé')])],
])('%s is read', async ([, content]) => {
  expect(await textOf(content)).toBe('café')
})

test.for([3, 500, 20_000])('gzip that lacks its last %i bytes gives a slow reader all that it holds', async (lost) => {
  const cut = gzipSync(times(20_000, (n) => combined(REAL, { path: `/${n}` })).join('')).subarray(0, -lost)
  let [unpacked, cuts] = ['', 0]
  for await (const chunk of readChunks(scratchFile('access.log.gz', cut), { onCutShort: () => cuts++ }))
    unpacked += await setTimeout(30, chunk)
  expect([unpacked.length, cuts]).toEqual([gunzipSync(cut, { finishFlush: constants.Z_SYNC_FLUSH }).length, 1])
})

test.for([
  [Buffer.concat([gzipSync('text'), Buffer.from('more text')]), /gzip data is damaged/],
  [gzipSync('text').subarray(0, -8), /ends early/],
  [gzipSync(gzipSync('text')), /double gzip format.*zcat/],
  [gzipSync('x'.repeat(2e6)), /over 1 MB/],
  [Buffer.from('PK\x03\x04....'), /zip format/],
  [gzipSync(Buffer.concat([Buffer.alloc(257, 'a'), Buffer.from('ustar\0text')])), /tar format.*tar -xOf/],
])('%# is refused with its cause', async ([content, cause]) => {
  await expect(textOf(content)).rejects.toThrow(cause)
})
