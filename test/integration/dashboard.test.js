// The dashboard from the installed tarball, and the file that --html writes, in Chromium.
import { spawn } from 'node:child_process'
import { appendFileSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { startSampleDns } from '../../examples/demo/sample-log.ts'
import { SHOP, sampleSitemap, sampleWeeks } from '../../examples/demo/sample-weeks.ts'
import { botvouch, CLI, jsonLine, offlineFlags, scratchFile } from '../support/cli.js'
import { HOUR, times } from '../support/world.js'
import { expectUsable, follow, rowsOf, settled, useBrowser } from './browser.js'
import { usePostgres } from './postgres.js'
import { newProject } from './support.js'

const open = useBrowser()
const postgres = usePostgres()

const HOSTILE = `/</script><img/src=x/onerror=alert(1)>${'w'.repeat(200)}`
const VIEWS = [
  'overview',
  'crawler',
  'changes',
  'sections',
  'section&section=/teas/',
  'urls',
  'url&path=/robots.txt',
  'sitemap',
  'budget',
  'ai',
  'new',
  'impostor&ip=203.0.113.2',
  'bot&bot=TeaPriceBot',
]

async function judgeSample(...args) {
  const now = Date.now()
  const hostile = [
    { path: HOSTILE, status: 500 },
    { ua: '=cmd|<img src=x>Bot/1.0' },
    { host: '"><svg/onload=alert(1)>' },
  ].map((more) => jsonLine({ time: now - HOUR, host: SHOP, ...more }))
  const log = scratchFile(
    'access.log',
    sampleWeeks({ days: 15, end: now, deployedAt: now - 9 * HOUR }) + hostile.join(''),
  )
  const dns = await startSampleDns()
  const { code, stderr } = await botvouch([args[0], log, ...args.slice(1)], { dns, now }).finally(() => dns.stop())
  expect(code, stderr).toBe(0)
  return log
}
const ownFlags = () => [
  '--sitemap',
  scratchFile('sitemap.txt', sampleSitemap()),
  '--rules',
  scratchFile('rules.json', '{"ai-training":"refuse"}'),
]

async function startDashboard(flags, cli = CLI) {
  const child = spawn(process.execPath, [cli, 'dashboard', '--listen', '127.0.0.1:0', ...flags])
  onTestFinished(() => child.kill())
  let stderr = ''
  child.stderr.on('data', (chunk) => (stderr += chunk))
  return { child, url: `${await vi.waitFor(() => /http:\S+/.exec(stderr)?.[0] ?? expect.fail(stderr), 20_000)}/` }
}

async function sampleDashboard(place = scratchFile('botvouch.db'), cli = CLI) {
  await judgeSample('record', '--history', place)
  return startDashboard(['--history', place, ...ownFlags()], cli)
}

test.for(['SQLite', 'PostgreSQL'])('installed, on %s, it answers each question within two clicks', async (engine) => {
  const cli = join(
    await newProject({ packages: [engine === 'SQLite' ? '@photostructure/sqlite@1' : 'pg'] }),
    'node_modules/botvouch/dist/cli.mjs',
  )
  const { url } = await sampleDashboard(engine === 'SQLite' ? undefined : await postgres.newPlace(), cli)
  const { page, faults } = await open(url)
  await settled(page)
  const text = (name) => page.getByRole('region', { name, exact: true }).textContent()
  expect(await text('Open alerts')).toContain('/robots.txt')
  expect(await text('Days with data')).toContain(SHOP)

  await follow(page, /Verified Googlebot/)
  expect(await text('Response time by day')).toContain('Period before')
  expect(await page.locator('code').count()).toBe(0)
  await follow(page, 'What broke')
  expect(await rowsOf(page, 'changes')).toContainEqual([
    `${SHOP}/robots.txt`,
    'Googlebot',
    '200',
    '503',
    expect.any(String),
  ])
  await follow(page, `${SHOP}/robots.txt`)
  expect((await rowsOf(page, 'crawls'))[0].slice(1, 4)).toEqual(['Googlebot', expect.any(String), '503'])
  await follow(page, 'Sections')
  expect(await rowsOf(page, 'sections')).toContainEqual(
    expect.arrayContaining([`${SHOP}/guides/`, expect.stringMatching(/%$/)]),
  )
  await follow(page, 'Sitemap')
  expect([(await rowsOf(page, 'never-crawled')).length, await text('Crawled, and in no sitemap')]).toEqual([
    2,
    expect.stringContaining('keemun-harvest'),
  ])
  await follow(page, 'Crawl budget')
  expect((await rowsOf(page, 'parameters')).map(([name]) => name).sort()).toEqual(['page', 'sort'])
  await follow(page, 'AI and rules')
  expect([(await rowsOf(page, 'ai-operators'))[0][0], await text('What the rules would do')]).toEqual([
    'OpenAI',
    expect.stringContaining('ai-training: refuse'),
  ])
  await follow(page, 'New and impostors')
  expect((await rowsOf(page, 'newcomers')).map(([name]) => name)).toEqual(
    expect.arrayContaining(['ImagesiftBot', 'TeaPriceBot']),
  )
  await follow(page, 'TeaPriceBot')
  expect([await page.locator('code').textContent(), await text('User agents')]).toEqual([
    '- { token: TeaPriceBot, operator: teapricebot }',
    expect.stringContaining('TeaPriceBot/'),
  ])
  await follow(page, 'New and impostors')
  await follow(page, '203.0.113.2')
  expect([await text('Why it is an impostor'), (await rowsOf(page, 'urls')).length > 0]).toEqual([
    expect.stringContaining('vps.example.net'),
    true,
  ])
  expect(faults).toEqual([])
})

test('each view is usable in light and dark, at each width', async () => {
  const { url } = await sampleDashboard()
  for (const [width, colorScheme] of [
    [320, 'dark'],
    [900, 'light'],
    [1160, 'dark'],
    [1440, 'light'],
  ]) {
    const { page, faults } = await open(url, { viewport: { width, height: 800 }, colorScheme })
    for (const view of VIEWS) {
      await page.goto(`${url}?view=${view}`)
      await settled(page)
      await expectUsable(page)
      expect(await page.locator('img, svg').count()).toBe(0)
    }
    expect(faults).toEqual([])
  }
})

test('the address holds the period, the host and the crawler, through Back and reload', async () => {
  const { page } = await open(`${(await sampleDashboard()).url}?view=budget`)
  await settled(page)
  for (const [label, value] of [
    ['Crawler', 'bingbot'],
    ['Host', SHOP],
    ['Period', '24h'],
  ])
    await page.getByRole('combobox', { name: label }).selectOption(value)
  await settled(page)
  const lastDay = await rowsOf(page, 'file-types')
  await page.reload().then(() => settled(page))
  expect([page.url(), await rowsOf(page, 'file-types')]).toEqual([
    expect.stringMatching(/crawler=bingbot.*host=tea.*last=24h/),
    lastDay,
  ])
  await page.goBack()
  await expect.poll(() => rowsOf(page, 'file-types')).not.toEqual(lastDay)
  expect(await page.getByRole('combobox', { name: 'Period' }).inputValue()).toBe('7d')
})

test('an empty history says how to fill it, new requests appear, and a lost server is named', async () => {
  const log = scratchFile('access.log', '')
  const { url, child } = await startDashboard([
    '--history',
    scratchFile('botvouch.db'),
    ...(await offlineFlags()),
    '--follow',
    log,
  ])
  const { page } = await open(url)
  await page.getByRole('heading', { name: 'The history is empty' }).waitFor()
  await expectUsable(page)
  appendFileSync(log, times(3, () => jsonLine({ time: Date.now() })).join(''))
  await page.getByRole('link', { name: /Verified Googlebot requests ?3/ }).waitFor()
  child.kill()
  await page.getByText('does not answer').waitFor()
  await expectUsable(page)
})

async function sampleFile() {
  const file = scratchFile('report.html')
  const log = await judgeSample('audit', '--html', file, ...ownFlags())
  expect(readFileSync(file, 'utf8')).not.toContain(dirname(log))
  return pathToFileURL(file).href
}

describe.for([
  ['the dashboard', async () => `${(await sampleDashboard()).url}?`],
  ['the file', async () => `${await sampleFile()}#`],
])('%s', ([, start]) => {
  test('sorts, searches, pages, exports and prints a table', async () => {
    const { page, faults } = await open(`${await start()}view=urls`)
    await settled(page)
    const status = () => page.locator('#paths [role=status]').textContent()
    const [all] = /[\d,]+(?= rows)/.exec(await status())
    await page.getByRole('button', { name: 'Next' }).press('Enter')
    await expect.poll(status).toBe(`16 to 30 of ${all} rows`)
    await page.getByRole('button', { name: 'Redirects' }).click()
    await expect.poll(async () => (await rowsOf(page, 'paths'))[0][0]).toContain('/shop/')

    await page.getByRole('searchbox').fill('ONERROR')
    await expect
      .poll(() => rowsOf(page, 'paths'))
      .toEqual([[expect.stringContaining('onerror=alert(1)'), '1', '1', '0']])
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: /CSV/ }).click(),
    ])
    expect(readFileSync(await download.path(), 'utf8')).toMatch(/^Path,Requests,Errors,Redirects\n.*onerror.*,1,1,0\n$/)
    await page.getByRole('searchbox').fill('nothing')
    await expect.poll(status).toBe('No row has "nothing".')

    await page.emulateMedia({ media: 'print', colorScheme: 'dark' })
    expect([
      await page.locator('#paths tbody tr:visible').count(),
      await page.locator('#paths th:visible').allTextContents(),
    ]).toEqual([15, ['Path', 'Requests', 'Errors', 'Redirects']])
    expect([await page.evaluate(() => getComputedStyle(document.body).backgroundColor), faults]).toEqual([
      'rgb(255, 255, 255)',
      [],
    ])
  })

  test("a chart's figures can be read by keyboard, and agree with its table and the total", async () => {
    const { page } = await open(`${await start()}view=crawler`)
    await settled(page)
    const chart = page.getByRole('region', { name: 'Requests by day' })
    const rows = await chart
      .locator('tbody tr')
      .evaluateAll((all) => all.map(({ cells }) => [...cells].map(({ textContent }) => textContent)))
    for (const key of ['Home', 'ArrowRight']) await chart.getByRole('slider').press(key)
    expect(await chart.locator('.legend b').allTextContents()).toEqual(rows[1])
    const sum = rows.flatMap((row) => row.slice(1, 5)).reduce((total, text) => total + Number(text.replace(',', '')), 0)
    const [verified, unverifiable] = (await page.locator('.tile strong').allTextContents()).map((text) =>
      Number(text.replace(',', '')),
    )
    expect(verified + unverifiable).toBe(sum)
  })
})

test('the file has every view, and its summary reads without scripts', async () => {
  const url = await sampleFile()
  const { page, faults } = await open(url, { viewport: { width: 667, height: 800 } })
  for (const view of VIEWS) {
    await page.goto(`${url}#view=${view}`)
    await settled(page)
    await expectUsable(page)
  }
  expect([faults, await page.locator('h1').textContent()]).toEqual([[], 'TeaPriceBot'])
  const plain = await open(url, { javaScriptEnabled: false })
  expect(await plain.page.locator('main').innerText()).toMatch(
    /Verified Googlebot requests.*What to do.*robots\.txt.*Bingbot.*203\.0\.113\.2/s,
  )
})
