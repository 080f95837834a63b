import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { AGENTS } from '../../examples/demo/user-agents.ts'

const WEBKIT = 'AppleWebKit/537.36 (KHTML, like Gecko)'
const SAFARI = 'AppleWebKit/605.1.15 (KHTML, like Gecko)'

/** Per hundred requests. Five claim one of Google's crawlers, and three another operator's. */
const MIX = [
  [24, AGENTS.browser],
  [25, `Mozilla/5.0 (Linux; Android 10; K) ${WEBKIT} Chrome/141.0.0.0 Mobile Safari/537.36`],
  [17, `Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) ${SAFARI} Version/26.0 Mobile/15E148 Safari/604.1`],
  [6, `Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) ${SAFARI} Version/26.0 Safari/605.1.15`],
  [6, `${AGENTS.browser} Edg/141.0.0.0`],
  [4, 'Mozilla/5.0 (X11; Linux x86_64; rv:144.0) Gecko/20100101 Firefox/144.0'],
  [
    4,
    `Mozilla/5.0 (Linux; Android 15; SM-S928B Build/AP3A.240905.015; wv) ${WEBKIT} Version/4.0 Chrome/141.0.7390.97 Mobile Safari/537.36 [FB_IAB/FB4A;FBAV/535.0.0.49.72;]`,
  ],
  [3, 'curl/8.14.1'],
  [3, 'Mozilla/5.0 (compatible; SemrushBot/7~bl; +http://www.semrush.com/bot.html)'],
  [4, AGENTS.smartphone],
  [1, AGENTS.desktop],
  [2, AGENTS.bingbot],
  [1, AGENTS.gptbot],
]

/** 10,000 user agents and combined lines: from a log in that format, or made up. */
export function loadTraffic(path) {
  if (path) {
    const bytes = readFileSync(path)
    const lines = (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes)
      .toString('latin1')
      .split('\n')
      .filter((line) => line.split('"')[5])
    if (lines.length === 0) throw new Error(`${path} has no line in the combined format`)
    const sample = Array.from({ length: 10_000 }, (_, n) => lines[n % lines.length])
    return { userAgents: sample.map((line) => line.split('"')[5]), lines: sample }
  }
  const hundred = MIX.flatMap(([count, userAgent]) => Array(count).fill(userAgent))
  const userAgents = Array.from({ length: 10_000 }, (_, n) => hundred[(n * 37) % 100])
  const lines = userAgents.map((userAgent, n) => {
    const ip = /google/i.test(userAgent) && n % 7 ? `66.249.66.${n % 32}` : `203.0.113.${n % 251}`
    const clock = new Date(n * 8000).toISOString().slice(11, 19)
    return `${ip} - - [01/Dec/2026:${clock} +0000] "GET /products/item-${n} HTTP/1.1" 200 ${5000 + n} "https://example.com/products/" "${userAgent}"`
  })
  return { userAgents, lines }
}

/** As a parser hands it over: no engine has seen, hashed or cached this string. */
export const fresh = (text) => Buffer.from(text, 'latin1').toString('latin1')

/** A list of the size of Google's, that holds 66.249.64.0/20. */
export function snapshot() {
  const ipv4 = Array.from({ length: 128 }, (_, n) => `66.249.${64 + (n >> 3)}.${(n % 8) * 32}/27`)
  const ipv6 = Array.from({ length: 190 }, (_, n) => `2001:4860:4801:${n.toString(16)}::/64`)
  const url = 'https://developers.google.com/static/crawling/ipranges/common-crawlers.json'
  return { v: 1, lists: { [url]: { fetchedAt: new Date().toISOString(), prefixes: [...ipv4, ...ipv6] } } }
}
