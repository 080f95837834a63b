import type { ListSource } from '../../crawlers/index.ts'
import { LATE, type PrefixSet, readText, SECOND, toPrefixSet, within } from '../../shared/index.ts'
import { entriesOf } from './list-formats.ts'

export const DOWNLOAD_TIMEOUT_MS: number = 10 * SECOND
const MAX_BYTES = 2_000_000

// Bing refuses a client that sends no user agent.
const HEADERS = { 'user-agent': 'botvouch (crawler verification)' }

/** Downloads and validates a list, or rejects with the cause. */
export async function downloadList({ url, service }: ListSource, send: typeof fetch = fetch): Promise<PrefixSet> {
  const abort = new AbortController()
  const request = async (): Promise<string> => {
    const response = await send(url.replace(/#.*/, ''), { headers: HEADERS, redirect: 'follow', signal: abort.signal })
    if (url.startsWith('https:') && response.url?.startsWith('http:')) throw new Error('it redirects to plain HTTP')
    return readText(response, MAX_BYTES)
  }
  try {
    const text = await within(DOWNLOAD_TIMEOUT_MS, request(), { background: true })
    if (text === LATE) throw new Error(`no whole reply came within ${DOWNLOAD_TIMEOUT_MS / SECOND} seconds`)
    return toPrefixSet(await entriesOf(text, service))
  } finally {
    abort.abort()
  }
}
