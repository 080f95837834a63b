// Invented weeks of a small shop, as nginx's JSON: with quiet weekends, slow growth, and perhaps a bad deploy.
import { AGENTS } from './user-agents.ts'

const HOUR = 3_600_000
const DAY = 24 * HOUR
export const SHOP = 'teashop.example'

const bot = (token: string): string => `Mozilla/5.0 (compatible; ${token}/1.0)`
const GOOGLEBOT = ['66.249.66.1', '66.249.66.2', '66.249.66.3']

/** How many requests each makes on a working day, and on how many of the last days it comes. */
const SENDERS: [perDay: number, userAgent: string, addresses: string[], days?: number][] = [
  [330, AGENTS.smartphone, GOOGLEBOT],
  [50, AGENTS.desktop, GOOGLEBOT],
  [110, AGENTS.bingbot, ['157.55.39.1']],
  [140, AGENTS.gptbot, ['192.0.2.10']],
  [60, bot('Bytespider'), ['198.51.100.60']],
  [25, bot('MJ12bot'), ['198.51.100.61']],
  [45, bot('ImagesiftBot'), ['198.51.100.62'], 5],
  [30, bot('TeaPriceBot'), ['198.51.100.63'], 4],
  [12, 'python-requests/2.32.3', ['198.51.100.64']],
  [35, AGENTS.desktop, ['203.0.113.1', '203.0.113.2', '203.0.113.2', '203.0.113.3']],
  [150, AGENTS.browser, ['198.51.100.7', '198.51.100.23']],
]
const REFERRERS = [...Array(7).fill('https://www.google.com/'), 'https://www.bing.com/', 'https://chatgpt.com/', '', '']

const TEAS = [
  'sencha',
  'oolong',
  'matcha',
  'assam',
  'darjeeling',
  'rooibos',
  'pu-erh',
  'jasmine',
  'genmaicha',
  'keemun',
]
const PAGES = ['/', ...TEAS.flatMap((tea) => [`/teas/${tea}`, `/guides/brewing-${tea}`, `/blog/${tea}-harvest`])]

export const sampleSitemap = (): string =>
  [...PAGES.slice(0, -1), '/teas/gyokuro', '/teas/lapsang'].map((path) => `https://${SHOP}${path}\n`).join('')

interface Weeks {
  days: number
  end: number
  /** The deploy makes robots.txt and the guides answer 503. */
  deployedAt?: number
  seed?: number
  /** Makes the site larger or smaller. */
  scale?: number
}

export function sampleWeeks({ days, end, deployedAt = Infinity, seed = 1, scale = 1 }: Weeks): string {
  // Park and Miller's generator, so that the log is the same each time.
  let state = seed * 7919
  const random = (): number => {
    state = (state * 48_271) % 2_147_483_647
    return state / 2_147_483_647
  }
  const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)] as T

  function answer(time: number): [path: string, status: number, bytes: number] {
    const [luck, tea] = [random(), pick(TEAS)]
    if (luck < 0.03) return ['/robots.txt', time > deployedAt ? 503 : 200, 180]
    if (luck < 0.07) return [`/shop/${tea}`, 301, 160]
    if (luck < 0.09) return ['/teas/white-peony', 404, 1200]
    if (luck < 0.16) return [`/teas/?${pick(['sort=price', 'page=2', 'sort=name&page=3'])}`, 200, 31_000]
    if (luck < 0.26) return [`/images/${tea}.webp`, 200, 84_000]
    if (luck < 0.31) return [pick(['/assets/shop.css?v=7', '/assets/shop.js?v=7']), 304, 0]
    const path = pick(PAGES)
    const isBroken = (time > deployedAt && path.startsWith('/guides/')) || random() < 0.002
    return isBroken ? [path, 503, 600] : [path, 200, 22_000]
  }

  const requests: { time: number; ip: string; userAgent: string }[] = []
  for (let ago = days; ago > 0; ago--) {
    const start = end - ago * DAY
    const mood = (new Date(start).getUTCDay() % 6 === 0 ? 0.6 : 1) * 0.995 ** ago
    for (const [perDay, userAgent, addresses, lastDays = days] of SENDERS) {
      const count = ago > lastDays ? 0 : perDay * scale * mood * (0.7 + 0.6 * random())
      for (let n = 0; n < count; n++)
        requests.push({ time: Math.floor(start + random() * DAY), ip: pick(addresses), userAgent })
    }
  }
  const lines = requests
    .sort((a, b) => a.time - b.time)
    .map(({ time, ip, userAgent }) => {
      const [path, status, bytes] = answer(time)
      return JSON.stringify({
        time_iso8601: new Date(time).toISOString(),
        remote_addr: ip,
        host: SHOP,
        request_method: 'GET',
        request_uri: path,
        status,
        body_bytes_sent: bytes,
        request_time: Math.round(40 + 200 * random() ** 3 + (status === 503 ? 900 : 0)) / 1000,
        http_referer: userAgent === AGENTS.browser ? pick(REFERRERS) : '',
        http_user_agent: userAgent,
      })
    })
  return `${lines.join('\n')}\n`
}
