import { robotsTxt } from 'botvouch'
import { botvouch } from 'botvouch/fetch'
import { botvouch as forNode } from 'botvouch/node'
import { describe, expect, test } from 'vitest'
import { listen, sendRaw } from '../support/http.js'
import { IMPOSTOR, offline, REAL, travel } from '../support/world.js'

/** `ask` gives the visit's action and rule. Bytespider has no method, so only the rules decide. */
async function site(more) {
  const visits = []
  const { options } = await offline({
    mode: 'block',
    trustProxy: false,
    onVisit: (visit) => visits.push(visit),
    ...more,
  })
  const bots = botvouch(options)
  const check = (url, userAgent = 'Bytespider', peer = IMPOSTOR) =>
    bots.check(new Request(new URL(url, 'https://example.com'), { headers: { 'user-agent': userAgent } }), { peer })
  async function ask(...request) {
    await check(...request)
    return [visits.at(-1).action, visits.at(-1).rule].filter(Boolean).join(' by ')
  }
  return { check, ask, visits }
}

describe('paths', () => {
  test.for([
    ['/', 'refuse by ai-training /'],
    ['/Docs/a', 'pass by ai-training /Docs/'],
    ['/docs/a', 'refuse by ai-training /'],
    ['/Docs/a.pdf', 'refuse by ai-training /Docs/*.pdf$'],
    ['/Docs/a.pdf?x', 'pass by ai-training /Docs/'],
    ['/tie', 'pass by ai-training /t*e'],
    ['/caf%c3%a9', 'pass by bytespider /café'],
    ['/robots.txt', 'pass'],
  ])('%s: %s', async ([path, expected]) => {
    const byPath = { '/': 'refuse', '/Docs/': 'allow', '/Docs/*.pdf$': 'refuse', '/tie': 'refuse', '/t*e': 'allow' }
    const { ask } = await site({ rules: { 'ai-training': byPath, bytespider: { '/café': 'allow' } } })
    expect(await ask(path)).toBe(expected)
  })

  test.for(['/a/../é/b', '/./%C3%A9/', '/a/%2E%2e/é/.', '/../é/b', 'http://example.com/é/b'])(
    '%s is no way around a rule',
    async (path) => {
      const bots = forNode({ mode: 'block', trustProxy: false, rules: { bytespider: { '/é/': 'refuse' } } })
      const port = await listen(async (req, res) => (await bots.check(req, res)).done || res.end())
      const answer = await sendRaw(port, [
        `GET ${path.replace('é', '%C3%a9')} HTTP/1.1`,
        'Host: example.com',
        'User-Agent: Bytespider',
      ])
      expect(answer).toMatch(/^HTTP\/1.1 403/)
    },
  )

  test("each pattern's limit, and each site's own, has its own count", async () => {
    travel(0)
    const limit = { perMinute: 1 }
    const { ask } = await site({
      rules: { bytespider: { '/a': limit, '/b': limit } },
      sites: { 'own.example': { rules: { bytespider: { '/a': limit } } } },
    })
    const actions = []
    for (const url of ['/a', '/b', 'https://own.example/a', 'https://other.example/a'])
      actions.push((await ask(url)).split(' ')[0])
    expect(actions).toEqual(['pass', 'pass', 'pass', 'limit'])
  })
})

test.for([
  ['https://example.com/', 'refuse by ai-training'],
  ['https://SHOP.example.com.:8443/', 'pass by shop.example.com: ai-training'],
  ['https://a.b.example.com/', 'pass by *.example.com: bytespider'],
  ['https://badexample.com/', 'refuse by ai-training'],
  ['https://bücher.example/', 'pass by xn--bcher-kva.example: ai-training'],
  ['https://seo.example/', 'refuse by ai-training'],
])('the site of %s: %s', async ([url, expected]) => {
  const allows = (key) => ({ rules: { [key]: 'allow' } })
  const sites = {
    'Shop.example.com': allows('ai-training'),
    '*.example.com': allows('bytespider'),
    'bücher.example': allows('ai-training'),
    'seo.example': allows('seo'),
  }
  expect(await (await site({ rules: { 'ai-training': 'refuse' }, sites })).ask(url)).toBe(expected)
})

test.for([
  ['/cart', 'Bytespider', IMPOSTOR, 'refuse by robots.enforce'],
  ['/%63art', 'Bytespider', IMPOSTOR, 'refuse by robots.enforce'],
  ['/a', 'Bytespider', IMPOSTOR, 'pass'],
  ['/cart', 'Googlebot', REAL, 'pass'],
  ['/cart', 'Googlebot', IMPOSTOR, 'block'],
  ['/cart', 'ChatGPT-User', IMPOSTOR, 'pass'],
  ['https://open.example/cart', 'Bytespider', IMPOSTOR, 'pass'],
])('with robots.txt enforced, %s for %s from %s: %s', async ([url, userAgent, peer, expected]) => {
  const { ask } = await site({
    robots: { base: 'User-agent: *\nDisallow: /cart', enforce: true },
    sites: { 'open.example': { robots: {} } },
  })
  expect(await ask(url, userAgent, peer)).toBe(expected)
})

test('each site publishes its own file, with the licence and crawlers of your own', async () => {
  const options = {
    crawlers: [{ token: 'AcmeBot', operator: 'acme', category: 'seo' }],
    license: 'https://example.com/my<terms',
    robots: { base: '', publish: true },
    sites: {
      'a.example': {
        rules: { acme: { '/': 'refuse', '/handbook/': 'allow' } },
        robots: { base: 'User-agent: *\nDisallow: /*.pdf$', publish: true },
      },
      'b.example': { robots: {} },
    },
  }
  const { check } = await site(options)
  const fileOf = async (host) => (await check(`https://${host}/robots.txt`, 'curl')).response?.text()
  const license = 'License: https://example.com/my%3Cterms\n'
  expect([await fileOf('example.com'), await fileOf('b.example')]).toEqual([license, undefined])
  expect(await fileOf('a.example')).toBe(
    `${license}\nUser-agent: *\nDisallow: /*.pdf$\n\nUser-agent: AcmeBot\nDisallow: /handbook/*.pdf$\nAllow: /handbook/\nDisallow: /*.pdf$\nDisallow: /\n`,
  )
  expect(robotsTxt(options, { host: 'A.example' })).toBe(await fileOf('a.example'))
})

test("a visit has its query's names, and none of its values", async () => {
  const { check, visits } = await site({ crawlers: 'all' })
  await check('/a?token=hunter2&hunter2')
  expect(visits[0]).toMatchObject({ path: '/a', query: 'token=*&*' })
})

test.for([
  [{ rules: { seo: { '/a': 'refuse', b: 'allow' } } }, /a path of "seo" in rules cannot be "b"/],
  [{ rules: { seo: { '/a\nAllow: /#': 'refuse' } } }, /a path of/],
  [{ rules: { seo: { '/a': { '/b': 'refuse' } } } }, /unknown key "\/b"/],
  [{ sites: { 'https://example.com': {} } }, /no scheme/],
  [{ sites: { 'a.example': {}, 'A.example:80': {} } }, /second key of sites/],
  [{ sites: { 'a.example': { mode: 'block' } } }, /unknown key "mode" in the site a.example/],
  [{ sites: { 'a.example': { rules: { gptbt: 'refuse' } } } }, /"gptbot"/],
  [{ robots: { file: 'robots.txt' } }, /text as base/],
  [{ refusal: { status: 404 } }, /402 or 403/],
  [{ license: 'https://example.com/\r\nSet-Cookie: a' }, /whole URL/],
])('%j throws at set-up', ([options, message]) => {
  expect(() => botvouch(options)).toThrow(message)
})

test.for([
  ['https://example.com/license.XML?v=2', '; type="application/rsl+xml"'],
  ['https://example.com/terms?a.xml', ''],
])('the link to %s has the type of RSL only for a file of XML', async ([license, type]) => {
  const { check } = await site({ license, rules: { gptbot: 'refuse' } })
  expect((await check('/', 'GPTBot')).response.headers.get('link')).toBe(`<${license}>; rel="license"${type}`)
})
