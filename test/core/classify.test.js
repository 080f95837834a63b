import { classify } from 'botvouch'
import { expect, test } from 'vitest'
import { AGENTS, world } from '../support/world.js'

test('a claim has the device, the renderer and the robots.txt tokens', () => {
  expect(classify(AGENTS.smartphone)).toStrictEqual({
    id: 'googlebot',
    name: 'Googlebot',
    operator: 'google',
    category: 'search',
    purpose: 'search',
    robotsTokens: ['Googlebot', '*'],
    device: 'smartphone',
    chromeVersion: '141.0.7390.122',
  })
})

test.for([
  [AGENTS.desktop, { id: 'googlebot', device: 'desktop' }],
  ['SAMSUNG-SGH-E250/1.0 (compatible; Googlebot-Mobile/2.1)', { id: 'googlebot', device: 'smartphone' }],
  ['gOOGLEBOT', { id: 'googlebot' }],
  ['x_Googlebot-Future/9', { id: 'googlebot' }],
  ['Googlebot-Images/1.0', { id: 'googlebot' }],
  [AGENTS.inspection, { purpose: 'inspection', robotsTokens: ['Google-InspectionTool', 'Googlebot', '*'] }],
  [
    'Mediapartners-Google/2.1 (+http://www.googlebot.com/bot.html)',
    { id: 'mediapartners-google', robotsTokens: ['Mediapartners-Google'] },
  ],
  ['AdsBot-Google-Mobile-Apps', { id: 'adsbot-google-mobile-apps' }],
  ['(KHTML, like Gecko; Google Web Preview Analytics) (compatible; Googlebot/2.1)', { id: 'google web preview' }],
  ['Reader (like FeedFetcher-Google) bingbot/2.0', { id: 'bingbot' }],
  ['(+https://example.com/bingbot;Googlebot/2.1)', { id: 'googlebot' }],
  ['Googlebot/2.1 googlebot@example.com', { id: 'googlebot' }],
  ['Mozilla/5.0/Googlebot', { id: 'googlebot' }],
  ['unlike Googlebot', { id: 'googlebot' }],
  ['(Windows Phone 8.1) like Gecko BingPreview/1.0b', { id: 'bingpreview' }],
  ['Mozilla/5.0 (Linux; Android 9) (compatible; Yeti/1.1; +https://naver.me/spd)', { id: 'yeti' }],
  [`${' '.repeat(16_000)}Googlebot`, { id: 'googlebot' }],
])('%#: %s', ([userAgent, expected]) => {
  expect(classify(userAgent)).toMatchObject(expected)
})

test('a crawler with one kind of string has no device', () => {
  expect(classify('Googlebot-Image/1.0')).not.toHaveProperty('device')
})

test.for([
  AGENTS.browser,
  '',
  null,
  undefined,
  42,
  'MyGooglebot',
  'Googlebot2',
  'Spider (LIKE  Googlebot)',
  'Spider (compatible with Googlebot)',
  'Daumoa/4.0 (Following Mediapartners-Google)',
  'GoogleAgent-Zyx; +https://example.com/google-agent-mariner',
  'Reader (www.example.com/?as=googlebot&or=bingbot)',
  'Reader (example.com/not-googlebot.html)',
  'Reader (+http://www.googlebot.com/bot.html)',
  'Reader (mailto:team.googlebot+news@example.com)',
  'Reader (team@googlebot.example.com)',
  'Relay (like TwitterBot)',
  'Mozilla/5.0 (iPhone) Mobile/15E148 [Pinterest/iOS]',
  'Mozilla/5.0 (iPhone) Mobile/15E148 [LinkedInApp]/9.30',
  'Mozilla/5.0 (Linux; Android 14) YandexSearch/24.1 YandexSearchBrowser/24.1',
  'Mozilla/5.0 (Macintosh) Version/9.0.1 Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0',
  'Mozilla/5.0 (compatible; Google-Apps-Script; beanserver)',
  'AppEngine-Google; (+http://code.google.com/appengine; appid: s~shop)',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Mobile/15E148 [Pinterest/iOS]',
  'Mozilla/5.0 (Linux; Android 12) Chrome/130.0.0.0 YandexSearch/23.10 Mobile Safari/537.36',
  'Mozilla/5.0 (Linux; Android 9; YETI Build/PPR1) Chrome/120.0.0.0 Mobile Safari/537.36',
  'Yeti/4.2 CFNetwork/1492.0.1 Darwin/23.3.0',
])('no claim: %s', (userAgent) => {
  expect(classify(userAgent)).toBeUndefined()
})

test('a caller cannot change later claims', () => {
  const claim = classify('Googlebot')
  claim.id = 'changed'
  expect(() => claim.robotsTokens.pop()).toThrow()
  expect(classify('Googlebot')).toMatchObject({ id: 'googlebot', robotsTokens: ['Googlebot', '*'] })
})

test('only enabled crawlers are claims, and a disabled one does not hide them', async () => {
  const { verify } = await world({ crawlers: ['Googlebot'], dns: false })
  expect(await verify(undefined, 'Googlebot-Image/1.0')).toEqual({ status: 'unclaimed' })
  expect(await verify(undefined, AGENTS.bingbot)).toEqual({ status: 'unclaimed' })
  expect((await verify(undefined, 'bingbot Googlebot')).crawler.id).toBe('googlebot')
})

test("a user's token that is part of a URL still matches there", async () => {
  const { verdictOf } = await world({
    crawlers: [{ token: 'acme.example/bot', operator: 'acme', prefixes: ['192.0.2.1'] }],
  })
  expect(await verdictOf('192.0.2.1', 'Mozilla/5.0 (+https://acme.example/bot)')).toBe('verified ranges')
})

test.for([
  ['Embedly/1 Mozilla/5.0 (compatible; Googlebot/2.1)', 'googlebot'],
  ['Googlebot/2.1 Embedly/1', 'googlebot'],
  ['Twitterbot/1.0 Bytespider GPTBot/1.4', 'gptbot'],
  ['Chrome-Lighthouse Googlebot/2.1', 'chrome-lighthouse'],
  ['BingPreview bingbot Googlebot/2.1', 'googlebot'],
  ['SkypeUriPreview bingbot', 'bingbot'],
  ['Embedly/1 (like Googlebot)', 'embedly'],
  ['Embedly/1 Twitterbot/1.0', 'embedly'],
  ['GPTBot/1.4 Googlebot/2.1', 'gptbot'],
])('a token that is never spoofed hides no other: %s is %s', ([userAgent, id]) => {
  expect(classify(userAgent).id).toBe(id)
})
