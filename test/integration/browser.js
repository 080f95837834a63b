import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { ROOT } from '../support/cli.js'
import { succeed } from './support.js'

const QUIET = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
]
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')

/** Returns a function that opens a page. Its `faults` are the page's errors, its dialogs, and its requests to other places. */
export function useBrowser() {
  let browser
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: (await succeed(ROOT, 'which', 'chromium')).trim(), args: QUIET })
  })
  afterAll(() => browser.close())

  return async (url, options) => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options })
    onTestFinished(() => page.close())
    page.setDefaultTimeout(20_000)
    const faults = []
    page.on('console', (message) => faults.push(message.text())).on('pageerror', ({ message }) => faults.push(message))
    page.on('dialog', () => faults.push('a dialog'))
    page.on('request', (request) => request.url().startsWith(url.replace(/[?#].*/, '')) || faults.push(request.url()))
    await page.goto(url)
    return { page, faults }
  }
}

export const settled = (page) => page.locator('main[aria-busy=false][data-whole=true]').waitFor()

export async function follow(page, name, within = page) {
  await within
    .getByRole('link', { name, exact: typeof name === 'string' })
    .first()
    .click()
  await settled(page)
}

export const rowsOf = (page, id) =>
  page
    .locator(`#${id} .on-screen tbody tr`)
    .evaluateAll((rows) => rows.map(({ cells }) => [...cells].map(({ textContent }) => textContent)))

/** axe-core finds nothing, and nothing is wider than the screen or than its own box. */
export async function expectUsable(page) {
  await page.evaluate(AXE)
  const found = await page.evaluate(async () => [
    ...(await axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ...[document.documentElement, ...document.querySelectorAll('section')]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map(({ ariaLabel }) => `too wide: ${ariaLabel}`),
  ])
  expect(found, page.url()).toEqual([])
}
