// Real logs repeat far less than a sample that is written again and again, which would suit every cache.
import { appendFileSync, writeFileSync } from 'node:fs'
import { toRequest } from './log-formats.js'

const STEP_MS = 1000

/** The sample's request, in its nth repeat: with a new URL, browser version and time, and a visitor at a new address. */
function varied(request, n, repeat, start, isBot) {
  const iso = new Date(start + n * STEP_MS).toISOString()
  const [, day, month, year, clock] = new Date(iso).toUTCString().split(' ')
  const time = `${day}/${month}/${year}:${clock} +0000`
  const ip = isBot ? request.ip : `${11 + (n >> 24)}.${(n >> 16) & 255}.${(n >> 8) & 255}.${n & 255}`
  const path = request.path.replace(/^\/([^/?]*\/)?/, (folder) => `${folder}${n.toString(36)}-`)
  const userAgent = request.userAgent.replace(
    /(?<=Chrome\/|Firefox\/)\d+/,
    (version) => Number(version) + (repeat % 100),
  )
  const { method, status, bytes, referrer } = request
  const line = `${ip} - - [${time}] "${method} ${path} HTTP/1.1" ${status} ${bytes} "${referrer}" "${userAgent}"`
  return { ...request, line, ip, iso, time, path, userAgent }
}

/** Writes `count` lines that end now. Crawlers keep their addresses, as real ones do. */
export function writeVariedLog(path, lines, { write, head = '' }, count, isBot) {
  const requests = lines.map(toRequest).filter(Boolean)
  const areBots = requests.map(({ userAgent }) => isBot(userAgent))
  const start = Date.now() - count * STEP_MS
  writeFileSync(path, head)
  for (let done = 0, repeat = 0; done < count; done += requests.length, repeat++) {
    const some = requests
      .slice(0, count - done)
      .map((request, at) => varied(request, done + at, repeat, start, areBots[at]))
    appendFileSync(path, `${some.map(write).join('\n')}\n`, 'latin1')
  }
}
