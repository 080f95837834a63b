// One case for each crawler, written apart from the table. The user agents follow each operator's style.
const compatible = (token, url) => `Mozilla/5.0 (compatible; ${token}/1.0; +https://${url})`
const inChrome = (token, url) =>
  `Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ${token}/1.0; +https://${url}) Chrome/141.0.0.0 Safari/537.36`
const afterChrome = (token) =>
  `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/141.0.0.0 Safari/537.36 ${token}`
const product = (token, url) => `${token}/1.0 (+https://${url})`
const bare = (token) => token

const GOOGLE = 'developers.google.com/static/crawling/ipranges/'
const common = {
  site: 'www.google.com/bot.html',
  host: 'crawl-192-0-2-7.googlebot.com',
  list: `${GOOGLE}common-crawlers.json`,
}
const special = {
  site: 'www.google.com/adsbot.html',
  host: 'rate-limited-proxy-192-0-2-7.google.com',
  list: `${GOOGLE}special-crawlers.json`,
}
const fetchers = {
  site: 'www.google.com/feedfetcher.html',
  host: 'google-proxy-192-0-2-7.google.com',
  list: `${GOOGLE}user-triggered-fetchers-google.json`,
}
const listed = (list) => ({ site: list.split('/')[0], list })
const named = (host, list) => ({ site: host.split('.').slice(-2).join('.'), host, list })

// A token that ends in "?" is inconclusive.
const GROUPS = [
  ['Googlebot, GoogleOther, Google-InspectionTool, Google-CloudVertexBot', inChrome, common],
  ['Googlebot-Image, Googlebot-Video, GoogleOther-Image, GoogleOther-Video', product, common],
  ['Storebot-Google, AdsBot-Google-Mobile, pageburst?, googleweblight?, DuplexWeb-Google?', inChrome, special],
  ['AdsBot-Google, GoogleDocs?', product, special],
  [
    'Mediapartners-Google, Google-Safety, Google-analytics-postbacks?, Google-Calendar-Importer?, Google-Edu?, AdsBot-Google-Mobile-Apps?',
    bare,
    special,
  ],
  ['PlayStore-Google?, Google Favicon?', afterChrome, special],
  ['FeedFetcher-Google, APIs-Google?, GoogleProducer?', product, fetchers],
  ['Google-CWS?, Google-Site-Verification?, Google-GeminiNotebook?, Google-Read-Aloud?', compatible, fetchers],
  ['GoogleMessages?, Google-Pinpoint?, Google-NotebookLM?, google-speakr?', bare, fetchers],
  ['GoogleImageProxy?, Google Web Preview?, Chrome-Lighthouse?', afterChrome, fetchers],
  ['Google-Agent', inChrome, listed(`${GOOGLE}user-triggered-agents.json`)],
  [
    'bingbot, adidxbot?, BingPreview?, MicrosoftPreview?, BingVideoPreview?',
    inChrome,
    named('msnbot-192-0-2-7.search.msn.com', 'www.bing.com/toolbox/bingbot.json'),
  ],
  ['Applebot, iTMS?', product, named('192-0-2-7.applebot.apple.com', 'search.developer.apple.com/applebot.json')],
  ['YandexBot, YandexImages, YandexVideo', compatible, named('192-0-2-7.spider.yandex.com')],
  ['YandexMobileBot, YandexFavicons, YandexRenderResourcesBot', compatible, named('spider-7.yandex.ru')],
  ['YandexDirect, YandexMetrika, YandexAccessibilityBot', compatible, named('spider-7.yandex.net')],
  ['Baiduspider, Baiduspider-image', compatible, named('baiduspider-192-0-2-7.crawl.baidu.com')],
  ['Baiduspider-video, Baiduspider-news', product, named('BaiduSpider-192-0-2-7.crawl.baidu.jp')],
  ['DuckDuckBot', product, listed('duckduckgo.com/duckduckbot.json')],
  ['DuckAssistBot', product, listed('duckduckgo.com/duckassistbot.json')],
  ['Yeti', compatible, named('crawl.192-0-2-7.web.naver.com', 'searchadvisor.naver.com/doc/naverbot.json')],
  ['SeznamBot', compatible, named('fulltextrobot-192-0-2-7.seznam.cz', 'search.seznam.cz/ipranges/seznambot.json')],
  ['Qwantbot, Qwantbot-news', compatible, named('qwantbot-192-0-2-7.qwant.com', 'help.qwant.com/qwantbot.json')],
  ['MojeekBot', compatible, named('crawl-192-0-2-7.mojeek.com', 'www.mojeek.com/mojeekbot.json')],
  ['PetalBot', compatible, named('petalbot-192-0-2-7.petalsearch.com')],
  [
    'coccocbot, coccocbot-web, coccocbot-image, coccocbot-fast, coccocbot-ads, coccocbot-shopping',
    compatible,
    named('bot-192-0-2-7.coccoc.com'),
  ],
  ['Kagibot', compatible, named('192-0-2-7.kagibot.org')],
  ['YouBot', inChrome, named('youbot-192-0-2-7.search.you.com')],
  ['IbouBot', compatible, named('c7.ibou.io', 'www.ibou.com/iboubot-ip-ranges.json')],
  ['SeekportBot', compatible, listed('bot.seekport.com/seekportbot_ips.txt')],
  ['GPTBot', inChrome, listed('openai.com/gptbot.json')],
  ['OAI-SearchBot', inChrome, listed('openai.com/searchbot.json')],
  ['ChatGPT-User', inChrome, listed('openai.com/chatgpt-user.json')],
  ['OAI-AdsBot', inChrome, listed('openai.com/adsbot.json')],
  ['ClaudeBot, Claude-SearchBot, Claude-User?', inChrome, listed('claude.com/crawling/bots.json')],
  ['Claude-Agent', inChrome, listed('claude.com/.well-known/sail')],
  ['PerplexityBot', inChrome, listed('www.perplexity.com/perplexitybot.json')],
  ['Perplexity-User', inChrome, listed('www.perplexity.com/perplexity-user.json')],
  ['MistralAI-Index', inChrome, listed('mistral.ai/mistralai-index-ips.json')],
  ['MistralAI-User', inChrome, listed('mistral.ai/mistralai-user-ips.json')],
  ['KimiBot', inChrome, listed('www.kimi.com/policies/kimibot.json')],
  ['Kimi-SearchBot', inChrome, listed('www.kimi.com/policies/kimi-searchbot.json')],
  ['Kimi-User', inChrome, listed('www.kimi.com/policies/kimi-user.json')],
  ['ShapBot', inChrome, listed('docs.parallel.ai/resources/shapbot.json')],
  ['LinkupBot', product, listed('www.linkup.so/linkupbot-ips.txt')],
  ['CCBot', product, named('192-0-2-7.crawl.commoncrawl.org', 'index.commoncrawl.org/ccbot.json')],
  ['Amazonbot', inChrome, listed('developer.amazon.com/amazonbot/ip-addresses/')],
  ['Amzn-SearchBot', inChrome, listed('developer.amazon.com/amazonbot/searchbot-ip-addresses/')],
  ['Amzn-User', inChrome, listed('developer.amazon.com/amazonbot/live-ip-addresses/')],
  ['AmazonAdBot?', compatible, named('crawler-192-0-2-7.amazonadbot.com')],
  ['AhrefsBot', compatible, named('proxy-7.ahrefs.net', 'api.ahrefs.com/v3/public/crawler-ip-ranges')],
  ['AhrefsSiteAudit', compatible, named('ip7.ahrefs.com', 'api.ahrefs.com/v3/public/crawler-ip-ranges')],
  ['Barkrowler', compatible, named('c7.babbar.eu', 'www.babbar.tech/barkrowler-ip-ranges.json')],
  ['DataForSeoBot', compatible, named('crawling-gateway-192-0-2-7.dataforseo.com')],
  ['Pinterestbot', compatible, named('crawl-192-0-2-7.pinterestcrawler.com')],
  ['Stripebot', compatible, named('192-0-2-7.crawl.stripe.com')],
  [
    'meta-externalagent?, meta-webindexer?, meta-externalads?, meta-externalfetcher?, facebookexternalhit?',
    product,
    listed('www.facebook.com/peering/geofeed'),
  ],
  ['Twitterbot?', product, named('r-192-0-2-7.twttr.com')],
]

export const CASES = GROUPS.flatMap(([tokens, style, { site, host, list }]) =>
  tokens.split(', ').map((marked) => {
    const token = marked.replace('?', '')
    return {
      id: token.toLowerCase(),
      userAgent: style(token, site),
      inconclusive: token !== marked,
      host,
      list: list && `https://${list}`,
    }
  }),
)
