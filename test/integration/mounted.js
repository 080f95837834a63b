// What an app with a history must do, in any framework.
import { text } from 'node:stream/consumers'
import { expect } from 'vitest'
import { get, listen } from '../support/http.js'
import { AGENTS, IMPOSTOR, REAL } from '../support/world.js'
import { follow, rowsOf, settled } from './browser.js'

export const ADMIN = { username: 'admin', password: 'a long password' }

export async function startWebhook() {
  const posts = []
  const port = await listen(async (req, res) => posts.push(JSON.parse(await text(req)).text) && res.end())
  return { posts, url: `http://127.0.0.1:${port}/` }
}

/** Googlebot meets a broken deploy. The webhook hears of it once, and the app's own page shows it. */
export async function expectOutageShown(port, webhook, open) {
  await get(port, REAL)
  await get(port, IMPOSTOR, { userAgent: AGENTS.browser, headers: { referer: 'https://chatgpt.com/' } })
  for (let n = 0; n < 10; n++) expect((await get(port, REAL, { path: `/broken/${n}` })).status).toBe(500)
  await expect
    .poll(() => webhook.posts, { timeout: 20_000 })
    .toEqual([expect.stringMatching(/^Alert \(search-errors\).*\/broken\/9/)])

  expect((await get(port, undefined, { path: '/admin/bots/api/report', userAgent: AGENTS.browser })).status).toBe(401)
  const { page, faults } = await open(`http://127.0.0.1:${port}/admin/bots`, { httpCredentials: ADMIN })
  await settled(page)
  expect(await page.locator('main').innerText()).toMatch(
    /Google is not fine.*Errors for Googlebot\s+10\s.*Visitors from search and AI\s+1\s/s,
  )
  await follow(page, 'What broke')
  expect([(await rowsOf(page, 'incidents'))[0].slice(1, 4), faults]).toEqual([['not yet', '500', '10'], []])
}
