import { alike, type Crawler, listed, obeying, operator, type Pool, written } from '../crawler.ts'

const bing: Pool[] = [
  { list: 'https://www.bing.com/toolbox/bingbot.json', hosts: ['.search.msn.com'], gaps: ['list', 'ptr'] },
]
const apple: Pool[] = [{ list: 'https://search.developer.apple.com/applebot.json', hosts: ['.applebot.apple.com'] }]
const baidu: Pool[] = [{ hosts: ['.baidu.com', '.baidu.jp'], gaps: ['forward'] }]
const qwant: Pool[] = [{ list: 'https://help.qwant.com/qwantbot.json', hosts: ['.qwant.com'], gaps: ['list'] }]
const duckDuckBot = listed('https://duckduckgo.com/duckduckbot.json')
const DUCKDUCKGO = 'https://duckduckgo.com/duckduckgo-help-pages/results/'
const coccoc: Pool[] = [{ hosts: ['.coccoc.com'] }]

export const SEARCH_ENGINES: Crawler[] = [
  // Bing's methods name only bingbot.
  ...operator('microsoft', 'https://www.bing.com/webmasters/help/how-to-verify-bingbot-3905dc26', [
    { token: 'bingbot', name: 'Bingbot', category: 'search', pools: bing, devices: true },
    { token: 'adidxbot', name: 'AdIdxBot', category: 'ads', pools: bing, inconclusive: true },
    { token: 'BingPreview', category: 'preview', pools: bing, inconclusive: true },
    { token: 'MicrosoftPreview', category: 'preview', pools: bing, inconclusive: true },
    { token: 'BingVideoPreview', category: 'preview', pools: bing, inconclusive: true },
    // Retired, yet still in logs.
    ...alike(['msnbot', 'msnbot-media'], {
      category: 'search',
      pools: [{ hosts: ['.search.msn.com'] }],
      inconclusive: true,
    }),
  ]),
  ...operator('apple', 'https://support.apple.com/en-us/119829', [
    { token: 'Applebot', category: 'search', pools: apple, robots: ['Applebot', 'Googlebot', '*'], devices: true },
    { token: 'Applebot-Extended', category: 'ai-training', pools: apple, controlOnly: true },
    { token: 'iTMS', category: 'other', pools: apple, robots: [], inconclusive: true },
  ]),
  ...operator('baidu', 'https://help.baidu.com/question?prod_id=99&class=476&id=2996', [
    { token: 'Baiduspider', category: 'search', pools: baidu },
    ...obeying(
      ['Baiduspider', '*'],
      [
        ...alike(['Baiduspider-image', 'Baiduspider-video', 'Baiduspider-news', 'Baiduspider-render'], {
          category: 'search',
          pools: baidu,
        }),
        { token: 'Baiduspider-favo', category: 'other', pools: baidu },
      ],
    ),
    ...alike(['Baiduspider-ads', 'Baiduspider-cpro'], { category: 'ads', pools: baidu, robots: [] }),
  ]),
  ...operator('duckduckgo', `${DUCKDUCKGO}duckduckbot`, [
    { token: 'DuckDuckBot', category: 'search', pools: duckDuckBot },
    { token: 'DuckDuckGo-Favicons-Bot', category: 'search', pools: duckDuckBot, inconclusive: true },
    {
      token: 'DuckAssistBot',
      category: 'ai-user',
      pools: listed('https://duckduckgo.com/duckassistbot.json'),
      robots: ['DuckAssistBot', '*'],
      docs: `${DUCKDUCKGO}duckassistbot`,
    },
  ]),
  ...operator('naver', 'https://searchadvisor.naver.com/guide/seo-basic-firewall', [
    {
      token: 'Yeti',
      category: 'search',
      pools: [{ list: 'https://searchadvisor.naver.com/doc/naverbot.json', hosts: ['.naver.com'] }],
      // A phone or an app called Yeti. The crawler always names Naver.
      notIn: /^(?!.*naver).*(?:Android|iPhone|iPad|CFNetwork)/i,
    },
    {
      token: 'Ads-Naver',
      category: 'ads',
      pools: [{ hosts: ['.naver.com'] }],
      robots: ['Ads-Naver'],
      inconclusive: true,
    },
  ]),
  ...operator('seznam', 'https://o-seznam.cz/napoveda/vyhledavani/en/seznambot-crawler/', [
    {
      token: 'SeznamBot',
      category: 'search',
      pools: [{ list: 'https://search.seznam.cz/ipranges/seznambot.json', hosts: ['fulltextrobot-*.seznam.cz'] }],
    },
  ]),
  ...operator('qwant', 'https://help.qwant.com/bot/', [
    { token: 'Qwantbot', category: 'search', pools: qwant },
    { token: 'Qwantbot-news', category: 'search', pools: qwant },
    { token: 'Qwantify', category: 'search', pools: [{ hosts: ['.qwant.com'] }], inconclusive: true },
  ]),
  ...operator('mojeek', 'https://www.mojeek.com/bot.html', [
    {
      token: 'MojeekBot',
      category: 'search',
      pools: [{ list: 'https://www.mojeek.com/mojeekbot.json', hosts: ['.mojeek.com'] }],
    },
  ]),
  ...operator('huawei', 'https://webmaster.petalsearch.com/site/petalbot', [
    { token: 'PetalBot', category: 'search', pools: [{ hosts: ['.petalsearch.com'] }] },
  ]),
  ...operator('coccoc', 'https://coccoc.com/search/console/en/coc-coc-robots', [
    { token: 'coccocbot', category: 'search', pools: coccoc },
    ...obeying(
      ['coccocbot', '*'],
      [
        ...alike(['coccocbot-web', 'coccocbot-image', 'coccocbot-fast', 'coccocbot-shopping'], {
          category: 'search',
          pools: coccoc,
        }),
        { token: 'coccocbot-ads', category: 'ads', pools: coccoc },
      ],
    ),
  ]),
  ...operator('kagi', 'https://kagi.com/bot', [
    {
      token: 'Kagibot',
      category: 'search',
      pools: [{ hosts: ['.kagibot.org'] }],
      robots: ['Kagibot', 'Googlebot', '*'],
    },
  ]),
  ...operator('you', 'https://you.com/docs/youbot', [
    { token: 'YouBot', category: 'ai-search', pools: [{ hosts: ['youbot-*.search.you.com'] }] },
  ]),
  ...operator('ibou', 'https://www.ibou.com/iboubot.html', [
    {
      token: 'IbouBot',
      category: 'search',
      pools: [{ list: 'https://www.ibou.com/iboubot-ip-ranges.json', hosts: ['.ibou.io'] }],
    },
  ]),
  ...operator('seekport', 'https://bot.seekport.com/', [
    { token: 'SeekportBot', category: 'search', pools: [{ list: 'https://bot.seekport.com/seekportbot_ips.txt' }] },
  ]),
  ...operator('marginalia', 'https://about.marginalia-search.com/article/crawler/', [
    {
      token: 'search.marginalia.nu',
      category: 'search',
      pools: listed('https://marginalia-search.com/crawler-ips.txt'),
    },
  ]),
  ...operator('yahoo', 'https://help.yahoo.com/kb/SLN22600.html', [
    {
      token: 'Yahoo! Slurp',
      category: 'search',
      pools: [{ hosts: ['.crawl.yahoo.net'] }],
      robots: ['Slurp', '*'],
      inconclusive: true,
    },
  ]),
  ...operator(
    'sogou',
    'https://www.sogou.com/docs/help/webmasters.htm',
    alike(['Sogou web spider', 'Sogou Pic Spider', 'Sogou News Spider'], {
      category: 'search',
      pools: [{ hosts: ['.crawl.sogou.com'] }],
      inconclusive: true,
    }),
  ),
  ...operator('shenma', undefined, [
    { token: 'YisouSpider', category: 'search', pools: [{ hosts: ['.crawl.sm.cn'] }], inconclusive: true },
  ]),
  ...operator('qihoo', 'https://www.so.com/help/spider_ip.html', [
    {
      token: '360Spider',
      category: 'search',
      pools: written('42.236.10.0/24 42.236.12.0/24 42.236.17.0/24 42.236.101.0/24 180.153.236.0/24 180.163.220.0/24'),
      inconclusive: true,
    },
  ]),
  ...operator('vk', undefined, [
    { token: 'Mail.RU_Bot', category: 'search', pools: [{ hosts: ['.go.mail.ru'] }], inconclusive: true },
  ]),
]
