import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { MAX_ROBOTS_BYTES, saysNothingToCrawlers } from '../../core/src/policy/index.ts'
import { readSmallFile } from './input.ts'

const MAX_BYTES = 1e6

export interface RobotsText {
  /** One character for each byte. Crawlers compare bytes, so the file needs no decoding. */
  text: string
  /** Why crawlers may not read the file as its owner meant. */
  warnings: string[]
}

export async function readRobotsFile(path: string): Promise<RobotsText> {
  const saved = await readSmallFile(path, MAX_BYTES)
  const isUtf16 = getBOMEncoding(saved)?.startsWith('utf-16') ?? false
  const text = (isUtf16 ? Buffer.from(legacyHookDecode(saved)) : saved).toString('latin1')

  const warnings = [
    isUtf16 && `${path} is in UTF-16. It was read, but crawlers cannot read it, so serve it as UTF-8.`,
    saysNothingToCrawlers(text) &&
      `${path} has no User-agent line that Google can read, so it allows everything. Check that it is a robots.txt in UTF-8.`,
    text.length > MAX_ROBOTS_BYTES && `${path} is over 500 KiB. Google ignores the rest, and so does botvouch.`,
  ]
  return { text, warnings: warnings.filter((warning) => warning !== false) }
}
