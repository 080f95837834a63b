// An invented site's crawl, for the alerts' simulator and their tests.
import { classify } from '../../packages/core/src/index.ts'
import { outlookAt } from '../../packages/history/src/alerts/alerts.ts'
import { History } from '../../packages/history/src/history.ts'
import { Batch } from '../../packages/history/src/writing/batch.ts'
import { TimeZone } from '../../packages/logs/src/index.ts'

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000]
export const HOST = 'example.com'
const EVERYTHING_SEEN = 31

export function randomFrom(seed) {
  let state = seed
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return state / 2 ** 32
  }
}

/** The spread of the pauses' logarithm. One pause in a hundred is then about eight times the mean, and one in 10,000 forty times. */
const PAUSE_SIGMA = 1.2

/** Googlebot's requests on a healthy site: with heavy-tailed pauses, slow days and nights, dead URLs and a few errors. */
export function healthyCrawl({ perDay, from, to, seed = 1 }) {
  const random = randomFrom(seed * 7919 + perDay)
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())
  const paces = Array.from({ length: Math.ceil((to - from) / DAY) + 1 }, () => 0.6 + 0.8 * random())
  const requests = []
  for (let time = from; time < to; ) {
    const luck = random()
    const page = `/page/${Math.floor(random() ** 2 * Math.max(20, perDay))}`
    if (luck < 0.04) requests.push({ time, target: `/old/${requests.length}`, status: 404 })
    else if (luck < 0.25) requests.push({ time, target: `${page}.png`, status: 200 })
    else requests.push({ time, target: page, status: luck < 0.255 ? 500 : 200 })
    const pace = perDay * paces[Math.floor((time - from) / DAY)] * (1 + 0.3 * Math.sin((2 * Math.PI * time) / DAY))
    time += 1000 * Math.ceil(((DAY / pace) * Math.exp(PAUSE_SIGMA * normal() - PAUSE_SIGMA ** 2 / 2)) / 1000)
  }
  return requests
}

/** Stores requests, by default Googlebot's verified ones, with the times in which their host was recorded. */
export async function historyOf(place, requests, recorded) {
  const history = await History.open(place, { creates: true })
  for (let done = 0; done === 0 || done < requests.length; done += 10_000) {
    const batch = new Batch(history.dictionary)
    for (const { host = HOST, from, to } of done === 0 ? recorded : [])
      batch.recorded.add(host, EVERYTHING_SEEN, from, to)
    for (const [at, { userAgent = 'Googlebot', reason, ...request }] of requests.slice(done, done + 10_000).entries()) {
      const proof = reason ? { status: 'unverifiable', reason } : { status: 'verified', via: 'ranges' }
      const verdict = { ...proof, crawler: claimOf(userAgent), ip: '66.249.66.1' }
      batch.addClaim({ host: HOST, lineId: done + at, userAgent, verdict, blocked: false, ...request })
    }
    await history.write(batch)
  }
  const zone = new TimeZone()
  const alertsAt = async (at) =>
    (await history.database.read((db) => outlookAt(db, history.dictionary, at, zone))).alerts
  return { alertsAt, close: () => history.close() }
}

const claims = new Map()
const claimOf = (userAgent) => claims.get(userAgent) ?? claims.set(userAgent, classify(userAgent)).get(userAgent)

const isPage = ({ target }) => !target.endsWith('.png')

/** What each request becomes in each kind of trouble, and the alert that must tell of it. */
export const TROUBLES = {
  'every page gets 503': ['search-errors', (request) => (isPage(request) ? { ...request, status: 503 } : request)],
  'every page gets 403': ['search-blocked', (request) => (isPage(request) ? { ...request, status: 403 } : request)],
  'every page gets 404': ['pages-lost', (request) => (isPage(request) ? { ...request, status: 404 } : request)],
  'every page leads to the login': [
    'pages-lost',
    (request) =>
      isPage(request)
        ? [
            { ...request, status: 302 },
            { ...request, target: '/login', status: 200 },
          ]
        : request,
  ],
  'the crawl stops': ['crawl-dropped', () => []],
  'it no longer verifies': ['not-verifying', (request) => ({ ...request, reason: 'no-client-address' })],
}

export const withTrouble = (requests, change, start, end = Infinity) =>
  requests.flatMap((request) => (request.time >= start && request.time < end ? change(request) : request))
