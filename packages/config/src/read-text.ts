import { closeSync, openSync, readSync } from 'node:fs'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { fileError } from '../../files/src/index.ts'

/** UTF-8, unless a byte order mark says otherwise. It stops at the limit, even for a device with no end. */
export function readTextSync(path: string, maxBytes: number): string {
  const buffer = Buffer.allocUnsafe(maxBytes + 1)
  let size = 0
  try {
    const file = openSync(path, 'r')
    try {
      for (let more = 1; more > 0 && size <= maxBytes; size += more)
        more = readSync(file, buffer, size, buffer.length - size, null)
    } finally {
      closeSync(file)
    }
    if (size > maxBytes) throw new Error(`it is over ${maxBytes / 1e6} MB`)
  } catch (error) {
    throw fileError('read', path, error)
  }
  return legacyHookDecode(buffer.subarray(0, size), 'utf-8')
}
