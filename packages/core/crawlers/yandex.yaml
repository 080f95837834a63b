# Yandex's crawlers.

# The bare word "Yandex" is no token, because its browser and its app send it too.
- token: YandexBot
  operator: yandex
  category: search
  hosts: &yandexbot-hosts [.yandex.ru, .yandex.net, .yandex.com]
  robotsTokens: [YandexBot, Yandex, "*"]
  docs: &yandexbot-docs https://yandex.com/support/webmaster/en/robot-workings/check-yandex-robots
  source: operator
  sample: Mozilla/5.0 (compatible; YandexBot/3.0; +http://yandex.com/bots)

- token: YandexImages
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexImages, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexImages/3.0; +http://yandex.com/bots)

- token: YandexVideo
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexVideo, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexVideo/3.0; +http://yandex.com/bots)

- token: YandexRenderResourcesBot
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexRenderResourcesBot, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexRenderResourcesBot/1.0; +http://yandex.com/bots) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/108.0.0.0

- token: YandexBlogs
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexBlogs, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexBlogs/0.99; robot; +http://yandex.com/bots)

- token: YandexMedia
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexMedia, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexMedia/3.0; +http://yandex.com/bots)

- token: YandexOntoDB
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexOntoDB, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexOntoDB/1.0; +http://yandex.com/bots)

- token: YandexSitelinks
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexSitelinks, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexSitelinks; Dyatel; +http://yandex.com/bots)

- token: YandexSpravBot
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexSpravBot, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexSpravBot/1.0; +http://yandex.com/bots)

- token: YandexVertis
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexVertis, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexVertis/3.0; +http://yandex.com/bots)

- token: YandexVerticals
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexVerticals, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexVerticals/1.0; +http://yandex.com/bots)

- token: YandexNews
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexNews, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexNews/4.0; +http://yandex.com/bots)

- token: YandexTurbo
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexTurbo, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexTurbo/1.0; +http://yandex.com/bots)

- token: YandexComBot
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexComBot, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  composedSample: Mozilla/5.0 (compatible; YandexComBot/1.0; +https://yandex.com)

- token: YaComBot
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YaComBot, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  composedSample: Mozilla/5.0 (compatible; YaComBot/1.0; +https://yandex.com)

- token: YandexAdNet
  operator: yandex
  category: ads
  hosts: *yandexbot-hosts
  robotsTokens: [YandexAdNet, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexAdNet/1.0; +http://yandex.com/bots)

- token: YandexPagechecker
  operator: yandex
  category: inspection
  hosts: *yandexbot-hosts
  robotsTokens: [YandexPagechecker, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexPagechecker/1.0; +http://yandex.com/bots)

- token: YandexWebmaster
  operator: yandex
  category: inspection
  hosts: *yandexbot-hosts
  robotsTokens: [YandexWebmaster, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexWebmaster/2.0; +http://yandex.com/bots)

- token: YandexUserproxy
  operator: yandex
  category: user-triggered
  hosts: *yandexbot-hosts
  robotsTokens: [YandexUserproxy, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexUserproxy; robot; +http://yandex.com/bots

- token: YandexImageResizer
  operator: yandex
  category: other
  hosts: *yandexbot-hosts
  robotsTokens: [YandexImageResizer, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexImageResizer/2.0; +http://yandex.com/bots)

- token: YandexForDomain
  operator: yandex
  category: other
  hosts: *yandexbot-hosts
  robotsTokens: [YandexForDomain, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexForDomain/1.0; +http://yandex.com/bots)

- token: YandexCheckBot
  operator: yandex
  category: other
  hosts: *yandexbot-hosts
  robotsTokens: [YandexCheckBot, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  composedSample: Mozilla/5.0 (compatible; YandexCheckBot/1.0; +https://yandex.com)

- token: YandexMedianaBot
  operator: yandex
  category: other
  hosts: *yandexbot-hosts
  robotsTokens: [YandexMedianaBot, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  composedSample: Mozilla/5.0 (compatible; YandexMedianaBot/1.0; +https://yandex.com)

- token: YandexDialogs
  operator: yandex
  category: other
  hosts: *yandexbot-hosts
  robotsTokens: [YandexDialogs, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  composedSample: Mozilla/5.0 (compatible; YandexDialogs/1.0; +https://yandex.com)

- token: YandexFeed
  operator: yandex
  category: other
  hosts: *yandexbot-hosts
  robotsTokens: [YandexFeed, Yandex, "*"]
  docs: *yandexbot-docs
  source: operator
  composedSample: Mozilla/5.0 (compatible; YandexFeed/1.0; +https://yandex.com)

- token: YandexMobileBot
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexMobileBot, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (iPhone; CPU iPhone OS 8_1 like Mac OS X) AppleWebKit/600.1.4 (KHTML, like Gecko) Version/8.0 Mobile/12B411 Safari/600.1.4 (compatible; YandexMobileBot/3.0; +http://yandex.com/bots)

- token: YandexFavicons
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexFavicons, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexFavicons/1.0; +http://yandex.com/bots)

- token: YandexMarket
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexMarket, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexMarket/1.0; +http://yandex.com/bots)

- token: YandexOntoDBAPI
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexOntoDBAPI, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexOntoDBAPI/1.0; +http://yandex.com/bots)

- token: YandexVideoParser
  operator: yandex
  category: search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexVideoParser, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexVideoParser/1.0; +http://yandex.com/bots)

- token: YandexDirect
  operator: yandex
  category: ads
  hosts: *yandexbot-hosts
  robotsTokens: [YandexDirect, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexDirect/3.0; +http://yandex.com/bots)

- token: YandexDirectDyn
  operator: yandex
  category: ads
  hosts: *yandexbot-hosts
  robotsTokens: [YandexDirectDyn, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexDirectDyn/1.0; +http://yandex.com/bots

- token: YandexPartner
  operator: yandex
  category: ads
  hosts: *yandexbot-hosts
  robotsTokens: [YandexPartner, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexPartner/3.0; +http://yandex.com/bots)

- token: YandexRCA
  operator: yandex
  category: preview
  hosts: *yandexbot-hosts
  robotsTokens: [YandexRCA, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexRCA/1.0; +http://yandex.com/bots)

- token: YandexCalendar
  operator: yandex
  category: user-triggered
  hosts: *yandexbot-hosts
  robotsTokens: [YandexCalendar, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexCalendar/1.0; +http://yandex.com/bots)

- token: YandexSearchShop
  operator: yandex
  category: user-triggered
  hosts: *yandexbot-hosts
  robotsTokens: [YandexSearchShop, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexSearchShop/1.0; +http://yandex.com/bots)

- token: YandexMetrika
  operator: yandex
  category: other
  hosts: *yandexbot-hosts
  robotsTokens: [YandexMetrika, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexMetrika/2.0; +http://yandex.com/bots)

- token: YandexAccessibilityBot
  operator: yandex
  category: other
  hosts: *yandexbot-hosts
  robotsTokens: [YandexAccessibilityBot, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexAccessibilityBot/3.0; +http://yandex.com/bots

- token: YandexScreenshotBot
  operator: yandex
  category: other
  hosts: *yandexbot-hosts
  robotsTokens: [YandexScreenshotBot, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/41.0.2228.0 Safari/537.36 (compatible; YandexScreenshotBot/3.0; +http://yandex.com/bots)

- token: YandexMobileScreenShotBot
  operator: yandex
  category: other
  hosts: *yandexbot-hosts
  robotsTokens: [YandexMobileScreenShotBot, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexMobileScreenShotBot/1.0; +http://yandex.com/bots)

- token: YandexTracker
  operator: yandex
  category: other
  hosts: *yandexbot-hosts
  robotsTokens: [YandexTracker, Yandex]
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YandexTracker/1.0; +http://yandex.com/bots)

- token: YandexAdditional
  operator: yandex
  category: ai-search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexAdditional]
  controlOnly: true
  docs: *yandexbot-docs
  source: operator
  composedSample: Mozilla/5.0 (compatible; YandexAdditional/1.0; +https://yandex.com)

- token: YandexAdditionalBot
  operator: yandex
  category: ai-search
  hosts: *yandexbot-hosts
  robotsTokens: [YandexAdditionalBot]
  controlOnly: true
  docs: *yandexbot-docs
  source: operator
  composedSample: Mozilla/5.0 (compatible; YandexAdditionalBot/1.0; +https://yandex.com)

- token: YaDirectFetcher
  operator: yandex
  category: ads
  hosts: *yandexbot-hosts
  robotsTokens: []
  docs: *yandexbot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; YaDirectFetcher/1.0; Dyatel; +http://yandex.com/bots)
