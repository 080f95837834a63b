import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { blocksOf, bytesOf, sharedBuffers } from '../../packages/files/src/index.ts'
import { scratchFile } from '../support/cli.js'

const HELD = 2
const bytes = Buffer.from(new Uint32Array(5_500_001).map((_, n) => n).buffer)

/** Each is looked at only after later ones were cut, as when it waits for a thread. */
async function hashesOfBlocks(source) {
  const [queue, hashes] = [[], []]
  const take = () => hashes.push(createHash('sha1').update(queue.shift()).digest('hex'))
  for await (const block of blocksOf(source, sharedBuffers(HELD + 1))) if (queue.push(block) > HELD) take()
  while (queue.length > 0) take()
  return hashes
}

test('blocks are the same from a file and from a pipe, and last while they are held', async () => {
  const sizes = [...Array(10).fill(400_000), 4e6, 4e6, 4e6, 4e6, 2_000_004]
  let end = 0
  const expected = sizes.map((size) => {
    end += size
    return createHash('sha1')
      .update(bytes.subarray(end - size, end))
      .digest('hex')
  })
  function* pipe(size) {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size)
  }
  const path = scratchFile('access.log', bytes)
  for (const source of [bytesOf(path, sharedBuffers(HELD + 2)), bytesOf(path), pipe(65_521), pipe(9e6)])
    expect(await hashesOfBlocks(source)).toEqual(expected)
})
