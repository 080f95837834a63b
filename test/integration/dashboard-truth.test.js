// What the dashboard must not claim, and what its frame must keep, in Chromium.
import { spawn } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { botvouch, CLI, jsonLine, scratchFile } from '../support/cli.js'
import { AGENTS, DAY, HOUR, IMPOSTOR, MINUTE, times } from '../support/world.js'
import { follow, rowsOf, settled, useBrowser } from './browser.js'

const open = useBrowser()
const now = Date.now()
const line = (path, ago, more) => jsonLine({ path, time: now - ago, host: 'a.example', ...more })
const dateOf = (ago) => new Date(now - ago).toISOString().slice(0, 10)
const momentOf = (ago) => new Date(now - ago).toISOString().slice(0, 16).replace('T', ' ')
/** Two requests an hour. `change` gives what differs at a time, or null for no line. */
const steady = (days, change = () => ({})) =>
  times(days * 48, (n) => (n * HOUR) / 2 + MINUTE).flatMap((ago, n) =>
    change(ago) ? line(`/${n % 2 ? 'blog' : 'shop'}/${n % 40}`, ago, change(ago)) : [],
  )

async function dashboardOn(lines, query = '', flags = []) {
  const place = scratchFile('botvouch.db')
  const record = async (more) =>
    expect(
      await botvouch(['record', scratchFile('access.log', more.flat().join('')), '--history', place], { now }),
    ).toMatchObject({ code: 0 })
  if (lines) await record(lines)
  const child = spawn(process.execPath, [CLI, 'dashboard', '--listen', '127.0.0.1:0', '--history', place, ...flags])
  onTestFinished(() => child.kill())
  let stderr = ''
  child.stderr.on('data', (chunk) => (stderr += chunk))
  const url = await vi.waitFor(() => /http:\S+/.exec(stderr)?.[0] ?? expect.fail(stderr), 20_000)
  const { page } = await open(`${url}/?${query}`, { locale: 'en-US' })
  await settled(page)
  const shows = (expected) => expect.poll(() => page.locator('main').innerText(), { timeout: 15_000 }).toMatch(expected)
  return { page, place, record, shows, text: () => page.locator('main').innerText() }
}

test('a day with no log is unknown, a day with only visitors is 0, and no change is worked out', async () => {
  const onDay = (ago, days) => dateOf(ago) === dateOf(days * DAY)
  const { page, text } = await dashboardOn(
    steady(14, (ago) => (onDay(ago, 4) ? null : onDay(ago, 2) ? { ua: AGENTS.browser } : {})),
    'view=crawler',
  )
  const served = await page
    .getByRole('region', { name: 'Requests by day' })
    .locator('tbody tr')
    .evaluateAll((rows) => Object.fromEntries(rows.map(({ cells }) => [cells[0].textContent, cells[1].textContent])))
  expect([served[dateOf(4 * DAY)], served[dateOf(2 * DAY)], served[dateOf(3 * DAY)]]).toEqual(['', '0', '48'])
  expect(await text()).toContain('$request_time')
  for (const view of ['Overview', 'Sections']) {
    await follow(page, view)
    expect([await text(), /[+-]\d+%/.test(await text())]).toEqual([
      expect.stringMatching(new RegExp(`recorded for ${dateOf(4 * DAY)}.*No change is shown`, 's')),
      false,
    ])
  }
})

test("a host whose log stopped stays in view, and a link to another host's URL does not hide its alert", async () => {
  const { page, shows } = await dashboardOn(
    [steady(14), steady(14, (ago) => (ago > 9 * DAY ? { host: 'b.example' } : null))],
    'view=urls&crawler=googlebot',
  )
  await follow(page, /a\.example\/shop/)
  await follow(page, 'Overview')
  await shows(/Nothing has been recorded on b\.example.*Days with data.*b\.example\s+nothing on/s)
  await follow(page, 'Sections')
  expect(await page.getByRole('combobox', { name: 'Crawler' }).inputValue()).toBe('googlebot')
})

test('with only old data, it offers the period that has some', async () => {
  const { page, shows } = await dashboardOn([line('/', 90 * DAY), line('/', 89.5 * DAY)])
  await follow(page, 'Show', page.getByRole('region', { name: 'Another period' }))
  await shows(/Verified Googlebot requests\s+2\s/)
})

test('a failure is dated by its first error, and URLs that broke together are one incident', async () => {
  const outage = steady(7, (ago) => (ago < 3 * DAY && ago > 3 * DAY - 4 * HOUR ? { status: 500 } : {}))
  const checkout = [
    [6, 500],
    [3.5, 500],
    [1, 503],
  ].map(([days, status]) => line('/checkout', days * DAY, { status }))
  const { page } = await dashboardOn([outage, checkout], 'view=changes')
  expect((await rowsOf(page, 'failures'))[0]).toEqual([
    'a.example/checkout',
    'Googlebot',
    '503',
    momentOf(6 * DAY),
    'not yet',
    '3',
  ])
  expect(await rowsOf(page, 'incidents')).toEqual([
    [
      momentOf(3 * DAY - 29 * MINUTE),
      expect.stringMatching(/^\d{4}/),
      '500',
      '8',
      '0',
      '8',
      'a.example: /blog/, /shop/',
    ],
  ])
})

test("with no statuses nothing passes for served, and a URL's page keeps impostors apart", async () => {
  const { page, text } = await dashboardOn([
    steady(4, () => ({ status: undefined })),
    line('/shop/0', HOUR, { ip: IMPOSTOR, status: undefined }),
  ])
  expect([await text(), (await text()).includes('Served')]).toEqual([
    expect.stringMatching(/not known whether Google is fine.*Errors for Googlebot\s+Unknown/s),
    false,
  ])
  await page.goto(`${page.url()}view=url&path=/shop/0`).then(() => settled(page))
  expect([
    await rowsOf(page, 'by-crawler'),
    (await rowsOf(page, 'crawls')).length,
    (await rowsOf(page, 'unproved')).length,
  ]).toEqual([[['Googlebot', '5']], 5, 1])
})

test('the sitemap has its advice on Overview, its whole URLs in CSV, and a cause where nothing matches', async () => {
  const sitemap = scratchFile(
    'sitemap.txt',
    ['/shop/0', '/product.php?id=1', '/product.php?id=2'].map((path) => `https://a.example${path}\n`).join(''),
  )
  const { page, shows } = await dashboardOn([steady(2), steady(2, () => ({ host: 'www.a.example' }))], '', [
    '--sitemap',
    sitemap,
  ])
  await shows(/did not fetch 2 of the sitemap's 3 pages/)
  await follow(page, 'Sitemap')
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /CSV of: In the sitemap, and not/ }).click(),
  ])
  expect(readFileSync(await download.path(), 'utf8')).toContain('https://a.example/product.php?id=2,')
  await page.getByRole('combobox', { name: 'Host' }).selectOption('www.a.example')
  await shows(/^(?!.*100%).*no page on www\.a\.example/s)
})

test('sections sort by what they lost, and their CSV has plain numbers', async () => {
  const { page } = await dashboardOn([steady(14), times(30, (n) => line(`/gone/${n}`, 10 * DAY))], 'view=sections')
  for (let clicks = 0; clicks < 2; clicks++) await page.getByRole('button', { name: 'Difference' }).click()
  await expect
    .poll(async () => (await rowsOf(page, 'sections'))[0].slice(0, 4))
    .toEqual(['a.example/gone/', '0', '30', '-30'])
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /CSV/ }).click(),
  ])
  expect(readFileSync(await download.path(), 'utf8')).toContain('a.example/gone/,0,30,-30,-100,')
})

test('an open page starts with no history, and sees each later log, also behind a line from the future', async () => {
  const { place, record, shows } = await dashboardOn(undefined)
  await shows(new RegExp(`record .* --history ${place}`))
  await record([line('/', -30 * DAY), line('/', 5 * DAY), line('/', MINUTE)])
  await shows(/Verified Googlebot requests\s+2\s/)
  await record([times(10, (n) => line(`/${n}`, MINUTE / 2, { status: 503 })), line('/', 3 * DAY)])
  await shows(/Open alerts.*503.*Verified Googlebot requests\s+13\s/s)
})

test("a date can be typed, and Back finds a table's search and page again", async () => {
  const { page } = await dashboardOn(steady(3), `view=urls&since=${dateOf(9 * DAY)}`)
  const steps = () => page.evaluate(() => history.length)
  const before = await steps()
  await page.getByLabel('From').focus()
  await page.keyboard.type('05172015', { delay: 300 })
  await expect.poll(() => page.url(), { timeout: 5000 }).toContain('since=2015-05-17')
  await settled(page)
  expect([await steps(), await page.evaluate(() => document.activeElement.type)]).toEqual([before + 1, 'date'])

  const status = () => page.locator('#paths [role=status]').textContent()
  await page.getByRole('searchbox').fill('blog')
  await page.getByRole('button', { name: 'Next' }).click()
  await expect.poll(status).toBe('16 to 20 of 20 rows')
  await follow(page, /a\.example\/blog/)
  await page.goBack()
  await expect.poll(status).toBe('16 to 20 of 20 rows')
  expect(await page.getByRole('searchbox').inputValue()).toBe('blog')
})

test("one missing day shows in a year, and a chart's colours suit both themes", async () => {
  const { page } = await dashboardOn(
    steady(20, (ago) => (dateOf(ago) === dateOf(9 * DAY) ? null : {})),
    'last=365d',
  )
  const widths = await page.locator('.presence i').evaluateAll((cells) => cells.map(({ offsetWidth }) => offsetWidth))
  const colours = () =>
    page.evaluate(() =>
      ['good', 'neutral', 'warning', 'bad', 'earlier', 'unknown'].map((tone) =>
        getComputedStyle(document.documentElement).getPropertyValue(`--${tone}`),
      ),
    )
  const inLight = await colours()
  await page.emulateMedia({ colorScheme: 'dark' })
  expect([widths.length, Math.min(...widths) >= 4, await colours()]).toEqual([4, true, inLight])
})
