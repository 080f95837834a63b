// npm run simulate [-- LOG…]: how soon each alert opens, and how often one opens on a healthy site. docs/alerts.md has the method.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { toRequest } from '../bench/log-formats.js'
import { median } from '../bench/measure.js'
import { DAY, HOUR, healthyCrawl, historyOf, MINUTE, TROUBLES, withTrouble } from './site.js'

const RATES = [30, 200, 3000]
const SEEDS = [1, 2, 3]
const START = Date.UTC(2025, 0)
const folder = mkdtempSync(join(tmpdir(), 'botvouch-alerts-'))
let histories = 0

async function withSite(requests, to, work) {
  const { alertsAt, close } = await historyOf(join(folder, `${histories++}.db`), requests, [{ from: START, to }])
  return work(alertsAt).finally(close)
}

const inWords = (ms) => (ms < 2 * HOUR ? `${Math.round(ms / MINUTE)} min` : `${Math.round(ms / HOUR)} h`)

/** It halves the time, since an alert stays open while its trouble lasts. */
function delayOf(code, change, perDay, seed) {
  const [start, to] = [START + 10 * DAY, START + 13 * DAY]
  return withSite(withTrouble(healthyCrawl({ perDay, from: START, to, seed }), change, start), to, async (alertsAt) => {
    let [early, late] = [start, to]
    while (late - early > MINUTE / 2) {
      const middle = Math.round((early + late) / 2)
      if ((await alertsAt(middle)).some((alert) => alert.code === code)) late = middle
      else early = middle
    }
    return late - start
  })
}

/** Looks twice a day, and at the worst moments: at the end of the longest pauses, and after errors that come close together. */
function falseAlarmsIn(requests, to) {
  const pauses = requests.slice(1).map(({ time }, at) => ({ end: time - 1, length: time - requests[at].time }))
  const pauseAround = (time) =>
    Math.max(0, ...pauses.filter(({ end }) => end > time && end < time + 4 * DAY).map(({ length }) => length))
  const errors = requests.filter(({ status }) => status >= 400)
  const clusters = errors.slice(9).map(({ time }, at) => ({ end: time, length: errors[at].time - time }))
  const worst = (all) =>
    all
      .sort((a, b) => b.length - a.length)
      .slice(0, 40)
      .map(({ end }) => end)
  const regular = Array.from({ length: Math.floor((to - START) / (12 * HOUR)) }, (_, n) => START + (n + 1) * 12 * HOUR)
  return withSite(requests, to, async (alertsAt) => {
    const found = new Map()
    for (const at of [...regular, ...worst(pauses), ...worst(clusters)])
      for (const { code, since } of await alertsAt(at))
        found.set(`${code} ${since.slice(0, 10)}`, inWords(pauseAround(Date.parse(since))))
    return [...found].map(([alarm, pause]) => `${alarm}, with a pause of ${pause}`)
  })
}

/** The log's Googlebot, again and again, with its own pauses and answers. */
function replayed(path, to) {
  const bytes = readFileSync(path)
  const lines = (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes).toString('latin1').split('\n')
  const all = lines
    .map(toRequest)
    .filter(Boolean)
    .map((request) => ({ ...request, time: Date.parse(request.iso) }))
    .sort((a, b) => a.time - b.time)
  const crawl = all.filter(({ ip, userAgent }) => ip.startsWith('66.249.') && userAgent.includes('Googlebot/'))
  const [first, length] = [all[0].time, all.at(-1).time - all[0].time + 1000]
  return Array.from({ length: Math.ceil((to - START) / length) }, (_, n) =>
    crawl.map(({ time, path: target, status }) => ({ time: START + n * length + time - first, target, status })),
  )
    .flat()
    .filter(({ time }) => time < to)
}

console.log(`| Trouble | ${RATES.map((rate) => `${rate} a day`).join(' | ')} |`)
for (const [name, [code, change]] of Object.entries(TROUBLES)) {
  const cells = []
  for (const perDay of RATES) {
    const delays = []
    for (const seed of SEEDS) delays.push(await delayOf(code, change, perDay, seed))
    cells.push(inWords(median(delays)))
  }
  console.log(`| ${name} | ${cells.join(' | ')} |`)
}
const yearEnd = START + 365 * DAY
for (const perDay of RATES) {
  for (const seed of perDay < 1000 ? SEEDS : [1])
    console.log(
      `False alarms in a year, at ${perDay} a day:`,
      await falseAlarmsIn(healthyCrawl({ perDay, from: START, to: yearEnd, seed }), yearEnd),
    )
}
for (const path of process.argv.slice(2)) {
  const to = START + 56 * DAY
  console.log(`Alarms in eight weeks of ${path}:`, await falseAlarmsIn(replayed(path, to), to))
}
rmSync(folder, { recursive: true })
