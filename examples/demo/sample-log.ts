// A week of invented traffic for a small shop, and the DNS that goes with it.
import { googlebotName, SimulatedDns } from './simulated-dns.ts'
import { AGENTS } from './user-agents.ts'

const GOOGLEBOT = ['66.249.66.1', '66.249.66.2', '66.249.66.3']
const LINES = 600
const START = Date.UTC(2026, 11, 7)
const WEEK = 7 * 24 * 3600 * 1000

const SENDERS: [weight: number, userAgent: string, addresses: string[]][] = [
  [8, AGENTS.browser, ['198.51.100.7', '198.51.100.23', '198.51.100.140']],
  [9, AGENTS.smartphone, GOOGLEBOT],
  [2, AGENTS.desktop, GOOGLEBOT],
  [1, AGENTS.mediapartners, ['66.249.90.77']],
  [3, AGENTS.bingbot, ['157.55.39.1']],
  [1, AGENTS.gptbot, ['192.0.2.10', '192.0.2.10', '203.0.113.4']],
  [3, AGENTS.desktop, ['203.0.113.1', '203.0.113.2', '203.0.113.2', '203.0.113.3']],
]
const PAGES: [weight: number, path: string, status: number, bytes: number][] = [
  [7, '/', 200, 18_400],
  [6, '/teas/sencha', 200, 24_100],
  [4, '/teas/oolong', 200, 23_700],
  [2, '/shop/green-tea', 301, 160],
  [1, '/teas/white-peony', 404, 1_200],
  [1, '/cart', 200, 6_300],
]

export function sampleLog(): string {
  // Park and Miller's generator, so that the log is the same each time.
  let seed = 1
  const random = (): number => {
    seed = (seed * 48_271) % 2_147_483_647
    return seed / 2_147_483_647
  }
  const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)] as T
  const weighted = <T extends [number, ...unknown[]]>(rows: T[]): T =>
    pick(rows.flatMap((row) => Array<T[]>(row[0]).fill([row]).flat() as T[]))

  const times = Array.from({ length: LINES }, () => START + random() * WEEK).sort((a, b) => a - b)
  const lines = times.map((time) => {
    const [, userAgent, addresses] = weighted(SENDERS)
    const [, path, status, bytes] = weighted(PAGES)
    const [, day, month, year, clock] = new Date(time).toUTCString().split(' ')
    return `${pick(addresses)} - - [${day}/${month}/${year}:${clock} +0000] "GET ${path} HTTP/1.1" ${status} ${bytes} "-" "${userAgent}"\n`
  })
  return lines.join('')
}

/** The demo sets its clock to the end of the log, which would otherwise grow too old for the lists. */
export const AUDITED_AT: number = START + WEEK

export async function startSampleDns(): Promise<SimulatedDns> {
  const dns = await SimulatedDns.start({
    ...Object.fromEntries(GOOGLEBOT.map((ip) => [ip, googlebotName(ip)])),
    '66.249.90.77': 'rate-limited-proxy-66-249-90-77.google.com',
    '157.55.39.1': 'msnbot-157-55-39-1.search.msn.com',
    '203.0.113.2': 'vps.example.net',
  })
  dns.setPtr('203.0.113.3', googlebotName('66.249.66.1'))
  return dns
}

export const sampleSnapshot = (now = AUDITED_AT): object => ({
  v: 1,
  lists: {
    'https://openai.com/gptbot.json': { fetchedAt: new Date(now).toISOString(), prefixes: ['192.0.2.0/24'] },
  },
})
