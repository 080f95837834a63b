# Other operators' crawlers that can be verified.

# Bing's methods name only bingbot.
- token: bingbot
  operator: microsoft
  category: search
  name: Bingbot
  rangesUrl: &bingbot-lists https://www.bing.com/toolbox/bingbot.json
  hosts: &bingbot-hosts [.search.msn.com]
  gaps: [list, ptr]
  devices: true
  docs: &bingbot-docs https://www.bing.com/webmasters/help/how-to-verify-bingbot-3905dc26
  source: secondary
  sample: Mozilla/5.0 (compatible; bingbot/2.0;  http://www.bing.com/bingbot.htm)

- token: adidxbot
  operator: microsoft
  category: ads
  name: AdIdxBot
  rangesUrl: *bingbot-lists
  hosts: *bingbot-hosts
  gaps: [list, ptr]
  inconclusive: true
  docs: *bingbot-docs
  source: secondary
  sample: Mozilla/5.0 (compatible; adidxbot/2.0;  http://www.bing.com/bingbot.htm)

- token: BingPreview
  operator: microsoft
  category: preview
  rangesUrl: *bingbot-lists
  hosts: *bingbot-hosts
  gaps: [list, ptr]
  inconclusive: true
  docs: *bingbot-docs
  source: secondary
  sample: Mozilla/5.0 (Windows NT 6.1; WOW64) AppleWebKit/534+ (KHTML, like Gecko) BingPreview/1.0b

- token: MicrosoftPreview
  operator: microsoft
  category: preview
  rangesUrl: *bingbot-lists
  hosts: *bingbot-hosts
  gaps: [list, ptr]
  inconclusive: true
  docs: *bingbot-docs
  source: secondary
  sample: MicrosoftPreview/2.0; +https://aka.ms/MicrosoftPreview

- token: BingVideoPreview
  operator: microsoft
  category: preview
  rangesUrl: *bingbot-lists
  hosts: *bingbot-hosts
  gaps: [list, ptr]
  inconclusive: true
  docs: *bingbot-docs
  source: secondary
  composedSample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; BingVideoPreview/1.0; +https://msn.com) Chrome/141.0.0.0 Safari/537.36

# Retired, yet still in logs.
- token: msnbot
  operator: microsoft
  category: search
  hosts: *bingbot-hosts
  inconclusive: true
  docs: *bingbot-docs
  source: secondary
  sample: msnbot-NewsBlogs/2.0b (+http://search.msn.com/msnbot.htm)

- token: msnbot-media
  operator: microsoft
  category: search
  hosts: *bingbot-hosts
  inconclusive: true
  docs: *bingbot-docs
  source: secondary
  sample: msnbot-media/1.0 (+http://search.msn.com/msnbot.htm)

- token: Applebot
  operator: apple
  category: search
  rangesUrl: &applebot-lists https://search.developer.apple.com/applebot.json
  hosts: &applebot-hosts [.applebot.apple.com]
  robotsTokens: [Applebot, Googlebot, "*"]
  devices: true
  docs: &applebot-docs https://support.apple.com/en-us/119829
  source: operator
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_10_1) AppleWebKit/600.2.5 (KHTML, like Gecko) Version/8.0.2 Safari/600.2.5 (Applebot/0.1)

- token: Applebot-Extended
  operator: apple
  category: ai-training
  rangesUrl: *applebot-lists
  hosts: *applebot-hosts
  controlOnly: true
  docs: *applebot-docs
  source: operator
  composedSample: Applebot-Extended/1.0 (+https://apple.com)

- token: iTMS
  operator: apple
  category: other
  rangesUrl: *applebot-lists
  hosts: *applebot-hosts
  robotsTokens: []
  inconclusive: true
  docs: *applebot-docs
  source: operator
  sample: iTMS

- token: Baiduspider
  operator: baidu
  category: search
  hosts: &baiduspider-hosts [.baidu.com, .baidu.jp]
  gaps: [forward]
  docs: &baiduspider-docs https://help.baidu.com/question?prod_id=99&class=476&id=2996
  source: secondary
  sample: Mozilla/5.0 (compatible; Baiduspider/2.0; +http://www.baidu.com/search/spider.html)

- token: Baiduspider-image
  operator: baidu
  category: search
  hosts: *baiduspider-hosts
  gaps: [forward]
  robotsTokens: [Baiduspider-image, Baiduspider, "*"]
  docs: *baiduspider-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; Baiduspider-image/1.0; +https://baidu.com)

- token: Baiduspider-video
  operator: baidu
  category: search
  hosts: *baiduspider-hosts
  gaps: [forward]
  robotsTokens: [Baiduspider-video, Baiduspider, "*"]
  docs: *baiduspider-docs
  source: secondary
  composedSample: Baiduspider-video/1.0 (+https://baidu.jp)

- token: Baiduspider-news
  operator: baidu
  category: search
  hosts: *baiduspider-hosts
  gaps: [forward]
  robotsTokens: [Baiduspider-news, Baiduspider, "*"]
  docs: *baiduspider-docs
  source: secondary
  composedSample: Baiduspider-news/1.0 (+https://baidu.jp)

- token: Baiduspider-render
  operator: baidu
  category: search
  hosts: *baiduspider-hosts
  gaps: [forward]
  robotsTokens: [Baiduspider-render, Baiduspider, "*"]
  docs: *baiduspider-docs
  source: secondary
  sample: Mozilla/5.0 (compatible; Baiduspider-render/2.0; +http://www.baidu.com/search/spider.html)

- token: Baiduspider-favo
  operator: baidu
  category: other
  hosts: *baiduspider-hosts
  gaps: [forward]
  robotsTokens: [Baiduspider-favo, Baiduspider, "*"]
  docs: *baiduspider-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; Baiduspider-favo/1.0; +https://baidu.com)

- token: Baiduspider-ads
  operator: baidu
  category: ads
  hosts: *baiduspider-hosts
  gaps: [forward]
  robotsTokens: []
  docs: *baiduspider-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; Baiduspider-ads/1.0; +https://baidu.com)

- token: Baiduspider-cpro
  operator: baidu
  category: ads
  hosts: *baiduspider-hosts
  gaps: [forward]
  robotsTokens: []
  docs: *baiduspider-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; Baiduspider-cpro/1.0; +https://baidu.com)

- token: DuckDuckBot
  operator: duckduckgo
  category: search
  rangesUrl: &duckduckbot-lists https://duckduckgo.com/duckduckbot.json
  docs: &duckduckbot-docs https://duckduckgo.com/duckduckgo-help-pages/results/duckduckbot
  source: secondary
  sample: DuckDuckBot/1.0; (+http://duckduckgo.com/duckduckbot.html)

- token: DuckDuckGo-Favicons-Bot
  operator: duckduckgo
  category: search
  rangesUrl: *duckduckbot-lists
  inconclusive: true
  docs: *duckduckbot-docs
  source: secondary
  sample: Mozilla/5.0 (compatible; DuckDuckGo-Favicons-Bot/1.0; +http://duckduckgo.com)

- token: DuckAssistBot
  operator: duckduckgo
  category: ai-user
  rangesUrl: https://duckduckgo.com/duckassistbot.json
  robotsTokens: [DuckAssistBot, "*"]
  docs: https://duckduckgo.com/duckduckgo-help-pages/results/duckassistbot
  source: secondary
  sample: DuckAssistBot/1.2; (+http://duckduckgo.com/duckassistbot.html)

# A phone or an app may be called Yeti. The crawler always names Naver.
- token: Yeti
  operator: naver
  category: search
  rangesUrl: https://searchadvisor.naver.com/doc/naverbot.json
  hosts: &yeti-hosts [.naver.com]
  notIn: ^(?!.*naver).*(?:Android|iPhone|iPad|CFNetwork)
  docs: &yeti-docs https://searchadvisor.naver.com/guide/seo-basic-firewall
  source: secondary
  sample: Mozilla/5.0 (compatible; Yeti/1.1; +http://naver.me/bot)

- token: Ads-Naver
  operator: naver
  category: ads
  hosts: *yeti-hosts
  robotsTokens: [Ads-Naver]
  inconclusive: true
  docs: *yeti-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; Ads-Naver/1.0; +https://naver.com)

- token: SeznamBot
  operator: seznam
  category: search
  rangesUrl: https://search.seznam.cz/ipranges/seznambot.json
  hosts: [fulltextrobot-*.seznam.cz]
  docs: https://o-seznam.cz/napoveda/vyhledavani/en/seznambot-crawler/
  source: secondary
  sample: Mozilla/5.0 (compatible; SeznamBot/3.2-test1-1; +http://napoveda.seznam.cz/en/seznambot-intro/)

- token: Qwantbot
  operator: qwant
  category: search
  rangesUrl: &qwantbot-lists https://help.qwant.com/qwantbot.json
  hosts: &qwantbot-hosts [.qwant.com]
  gaps: [list]
  docs: &qwantbot-docs https://help.qwant.com/bot/
  source: secondary
  sample: Mozilla/5.0 (compatible; Qwantbot/1.0_800166; +https://help.qwant.com/bot/)

- token: Qwantbot-news
  operator: qwant
  category: search
  rangesUrl: *qwantbot-lists
  hosts: *qwantbot-hosts
  gaps: [list]
  docs: *qwantbot-docs
  source: secondary
  sample: Mozilla/5.0 (compatible; Qwantbot-news/2.0; +https://help.qwant.com/bot/)

- token: Qwantify
  operator: qwant
  category: search
  hosts: *qwantbot-hosts
  inconclusive: true
  docs: *qwantbot-docs
  source: secondary
  sample: Mozilla/5.0 (compatible; Qwantify/2.0n; +https://www.qwant.com/)/*

- token: MojeekBot
  operator: mojeek
  category: search
  rangesUrl: https://www.mojeek.com/mojeekbot.json
  hosts: [.mojeek.com]
  docs: https://www.mojeek.com/bot.html
  source: secondary
  sample: MojeekBot/0.2 (archi; http://www.mojeek.com/bot.html)

- token: PetalBot
  operator: huawei
  category: search
  hosts: [.petalsearch.com]
  docs: https://webmaster.petalsearch.com/site/petalbot
  source: secondary
  sample: Mozilla/5.0 (compatible;PetalBot;+https://webmaster.petalsearch.com/site/petalbot)

- token: coccocbot
  operator: coccoc
  category: search
  hosts: &coccocbot-hosts [.coccoc.com]
  docs: &coccocbot-docs https://coccoc.com/search/console/en/coc-coc-robots
  source: secondary
  composedSample: Mozilla/5.0 (compatible; coccocbot/1.0; +https://coccoc.com)

- token: coccocbot-web
  operator: coccoc
  category: search
  hosts: *coccocbot-hosts
  robotsTokens: [coccocbot-web, coccocbot, "*"]
  docs: *coccocbot-docs
  source: secondary
  sample: Mozilla/5.0 (compatible; coccocbot-web/1.0; +http://help.coccoc.com/searchengine)

- token: coccocbot-image
  operator: coccoc
  category: search
  hosts: *coccocbot-hosts
  robotsTokens: [coccocbot-image, coccocbot, "*"]
  docs: *coccocbot-docs
  source: secondary
  sample: Mozilla/5.0 (compatible; coccocbot-image/1.0; +http://help.coccoc.com/searchengine)

- token: coccocbot-fast
  operator: coccoc
  category: search
  hosts: *coccocbot-hosts
  robotsTokens: [coccocbot-fast, coccocbot, "*"]
  docs: *coccocbot-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; coccocbot-fast/1.0; +https://coccoc.com)

- token: coccocbot-shopping
  operator: coccoc
  category: search
  hosts: *coccocbot-hosts
  robotsTokens: [coccocbot-shopping, coccocbot, "*"]
  docs: *coccocbot-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; coccocbot-shopping/1.0; +https://coccoc.com)

- token: coccocbot-ads
  operator: coccoc
  category: ads
  hosts: *coccocbot-hosts
  robotsTokens: [coccocbot-ads, coccocbot, "*"]
  docs: *coccocbot-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; coccocbot-ads/1.0; +https://coccoc.com)

- token: Kagibot
  operator: kagi
  category: search
  hosts: [.kagibot.org]
  robotsTokens: [Kagibot, Googlebot, "*"]
  docs: https://kagi.com/bot
  source: secondary
  sample: Mozilla/5.0 (compatible; Kagibot/1.0; +https://kagi.com/bot)

- token: YouBot
  operator: you
  category: ai-search
  hosts: [youbot-*.search.you.com]
  docs: https://you.com/docs/youbot
  source: secondary
  sample: YouBot (+http://www.you.com)

- token: IbouBot
  operator: ibou
  category: search
  rangesUrl: https://www.ibou.com/iboubot-ip-ranges.json
  hosts: [.ibou.io]
  docs: https://www.ibou.com/iboubot.html
  source: secondary
  sample: Mozilla/5.0 (compatible; IbouBot/1.0; +bot@ibou.io; +https://ibou.io/iboubot.html)

- token: SeekportBot
  operator: seekport
  category: search
  rangesUrl: https://bot.seekport.com/seekportbot_ips.txt
  docs: https://bot.seekport.com/
  source: secondary
  sample: Mozilla/5.0 (compatible; SeekportBot; +https://bot.seekport.com)

- token: search.marginalia.nu
  operator: marginalia
  category: search
  rangesUrl: https://marginalia-search.com/crawler-ips.txt
  docs: https://about.marginalia-search.com/article/crawler/
  matchesInLinks: false
  source: secondary
  sample: search.marginalia.nu

- token: Yahoo! Slurp
  operator: yahoo
  category: search
  hosts: [.crawl.yahoo.net]
  robotsTokens: [Slurp, "*"]
  inconclusive: true
  docs: https://help.yahoo.com/kb/SLN22600.html
  source: secondary
  sample: Mozilla/5.0 (compatible; Yahoo! Slurp/3.0; http://help.yahoo.com/help/us/ysearch/slurp)

- token: Sogou web spider
  operator: sogou
  category: search
  hosts: &sogou-web-spider-hosts [.crawl.sogou.com]
  inconclusive: true
  docs: &sogou-web-spider-docs https://www.sogou.com/docs/help/webmasters.htm
  source: secondary
  sample: Sogou web spider/4.0(+http://www.sogou.com/docs/help/webmasters.htm#07)

- token: Sogou Pic Spider
  operator: sogou
  category: search
  hosts: *sogou-web-spider-hosts
  inconclusive: true
  docs: *sogou-web-spider-docs
  source: secondary
  sample: Sogou Pic Spider/3.0(+http://www.sogou.com/docs/help/webmasters.htm#07)

- token: Sogou News Spider
  operator: sogou
  category: search
  hosts: *sogou-web-spider-hosts
  inconclusive: true
  docs: *sogou-web-spider-docs
  source: secondary
  sample: Sogou News Spider/4.0(+http://www.sogou.com/docs/help/webmasters.htm#07)

- token: YisouSpider
  operator: shenma
  category: search
  hosts: [.crawl.sm.cn]
  inconclusive: true
  source: secondary
  sample: YisouSpider

- token: 360Spider
  operator: qihoo
  category: search
  prefixes: [42.236.10.0/24, 42.236.12.0/24, 42.236.17.0/24, 42.236.101.0/24, 180.153.236.0/24, 180.163.220.0/24]
  inconclusive: true
  docs: https://www.so.com/help/spider_ip.html
  source: secondary
  sample: Mozilla/5.0 (Windows NT 6.1) AppleWebKit/537.1 (KHTML, like Gecko) Chrome/21.0.1180.89 Safari/537.1; 360Spider

- token: Mail.RU_Bot
  operator: vk
  category: search
  hosts: [.go.mail.ru]
  inconclusive: true
  matchesInLinks: false
  source: secondary
  sample: Mozilla/5.0 (compatible; Linux x86_64; Mail.RU_Bot/2.0; +http://go.mail.ru/help/robots)

- token: GPTBot
  operator: openai
  category: ai-training
  rangesUrl: https://openai.com/gptbot.json
  docs: &gptbot-docs https://developers.openai.com/api/docs/bots
  source: operator
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.0; +https://openai.com/gptbot)

- token: OAI-SearchBot
  operator: openai
  category: ai-search
  rangesUrl: https://openai.com/searchbot.json
  docs: *gptbot-docs
  source: operator
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; OAI-SearchBot/1.0; +https://openai.com/searchbot

- token: ChatGPT-User
  operator: openai
  category: ai-user
  rangesUrl: https://openai.com/chatgpt-user.json
  customerRangesUrl: https://openai.com/chatgpt-connectors.json
  docs: *gptbot-docs
  source: operator
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; ChatGPT-User/1.0; +https://openai.com/bot

- token: OAI-AdsBot
  operator: openai
  category: ads
  rangesUrl: https://openai.com/adsbot.json
  docs: *gptbot-docs
  source: operator
  composedSample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; OAI-AdsBot/1.0; +https://openai.com) Chrome/141.0.0.0 Safari/537.36

- token: ClaudeBot
  operator: anthropic
  category: ai-training
  rangesUrl: &claudebot-lists https://claude.com/crawling/bots.json
  docs: &claudebot-docs https://support.claude.com/en/articles/8896518
  source: operator
  sample: claudebot

- token: Claude-SearchBot
  operator: anthropic
  category: ai-search
  rangesUrl: *claudebot-lists
  docs: *claudebot-docs
  source: operator
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Claude-SearchBot/1.0; +https://www.anthropic.com)

# It is also sent from users' own machines.
- token: Claude-User
  operator: anthropic
  category: ai-user
  rangesUrl: *claudebot-lists
  robotsTokens: [Claude-User, "*"]
  inconclusive: true
  docs: *claudebot-docs
  source: operator
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Claude-User/1.0; +Claude-User@anthropic.com)

- token: Claude-Agent
  operator: anthropic
  category: ai-user
  rangesUrl: https://claude.com/.well-known/sail
  service: Claude-Agent
  docs: https://support.claude.com/en/articles/18234133
  source: operator
  composedSample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Claude-Agent/1.0; +https://claude.com) Chrome/141.0.0.0 Safari/537.36

- token: PerplexityBot
  operator: perplexity
  category: ai-search
  rangesUrl: https://www.perplexity.com/perplexitybot.json
  docs: &perplexitybot-docs https://docs.perplexity.ai/docs/resources/perplexity-crawlers
  source: secondary
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; PerplexityBot/1.0; +https://perplexity.ai/perplexitybot)

- token: Perplexity-User
  operator: perplexity
  category: ai-user
  rangesUrl: https://www.perplexity.com/perplexity-user.json
  docs: *perplexitybot-docs
  source: secondary
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Perplexity-User/1.0; +https://perplexity.ai/perplexity-user)

- token: MistralAI-Index
  operator: mistral
  category: ai-search
  rangesUrl: https://mistral.ai/mistralai-index-ips.json
  docs: &mistralai-index-docs https://docs.mistral.ai/robots
  source: secondary
  composedSample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; MistralAI-Index/1.0; +https://mistral.ai) Chrome/141.0.0.0 Safari/537.36

- token: MistralAI-User
  operator: mistral
  category: ai-user
  rangesUrl: https://mistral.ai/mistralai-user-ips.json
  robotsTokens: [MistralAI-User, "*"]
  docs: *mistralai-index-docs
  source: secondary
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; MistralAI-User/1.0; +https://docs.mistral.ai/robots)

- token: KimiBot
  operator: moonshot
  category: ai-training
  rangesUrl: https://www.kimi.com/policies/kimibot.json
  docs: &kimibot-docs https://www.kimi.com/policies/kimi-crawlers
  source: secondary
  composedSample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; KimiBot/1.0; +https://www.kimi.com) Chrome/141.0.0.0 Safari/537.36

- token: Kimi-SearchBot
  operator: moonshot
  category: ai-search
  rangesUrl: https://www.kimi.com/policies/kimi-searchbot.json
  docs: *kimibot-docs
  source: secondary
  composedSample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Kimi-SearchBot/1.0; +https://www.kimi.com) Chrome/141.0.0.0 Safari/537.36

- token: Kimi-User
  operator: moonshot
  category: ai-user
  rangesUrl: https://www.kimi.com/policies/kimi-user.json
  docs: *kimibot-docs
  source: secondary
  composedSample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Kimi-User/1.0; +https://www.kimi.com) Chrome/141.0.0.0 Safari/537.36

- token: ShapBot
  operator: parallel
  category: ai-search
  rangesUrl: https://docs.parallel.ai/resources/shapbot.json
  docs: https://docs.parallel.ai/resources/crawler
  source: secondary
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; ShapBot/0.1.0

- token: LinkupBot
  operator: linkup
  category: ai-search
  rangesUrl: https://www.linkup.so/linkupbot-ips.txt
  docs: https://www.linkup.so/bot
  source: secondary
  sample: LinkupBot/1.0 (LinkupBot for web indexing; https://linkup.so/bot; bot@linkup.so)

- token: CCBot
  operator: commoncrawl
  category: ai-training
  rangesUrl: https://index.commoncrawl.org/ccbot.json
  hosts: [.crawl.commoncrawl.org]
  gaps: [ptr]
  docs: https://commoncrawl.org/ccbot
  source: secondary
  sample: CCBot/2.0 (http://commoncrawl.org/faq/)

- token: Reflectionbot
  operator: reflection
  category: ai-training
  rangesUrl: https://reflection.ai/bot/ips.json
  hosts: [.reflection.ai]
  docs: https://reflection.ai/legal/reflectionbot
  source: secondary
  composedSample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Reflectionbot/1.0; +https://reflection.ai) Chrome/141.0.0.0 Safari/537.36

- token: KeenableBot
  operator: keenable
  category: ai-search
  rangesUrl: https://app.keenable.ai/bot/keenablebot.json
  docs: https://keenable.ai/bot
  source: secondary
  composedSample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; KeenableBot/1.0; +https://app.keenable.ai) Chrome/141.0.0.0 Safari/537.36

- token: Amazonbot
  operator: amazon
  category: ai-training
  rangesUrl: https://developer.amazon.com/amazonbot/ip-addresses/
  docs: &amazonbot-docs https://developer.amazon.com/amazonbot
  source: secondary
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_10_1) AppleWebKit/600.2.5 (KHTML, like Gecko) Version/8.0.2 Safari/600.2.5 (Amazonbot/0.1; +https://developer.amazon.com/support/amazonbot)

- token: Amzn-SearchBot
  operator: amazon
  category: ai-search
  rangesUrl: https://developer.amazon.com/amazonbot/searchbot-ip-addresses/
  obeysOthers: true
  docs: *amazonbot-docs
  source: secondary
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Amzn-SearchBot/0.1) Chrome/119.0.6045.214 Safari/537.36

- token: Amzn-User
  operator: amazon
  category: ai-user
  rangesUrl: https://developer.amazon.com/amazonbot/live-ip-addresses/
  docs: *amazonbot-docs
  source: secondary
  sample: Mozilla/5.0 (compatible; Amzn-User; +https://developer.amazon.com/)

# It has a list too, in a form that is not confirmed, so a miss in DNS alone is not enough.
- token: AmazonAdBot
  operator: amazon
  category: ads
  hosts: [.amazonadbot.com]
  inconclusive: true
  docs: https://adbot.amazon.com/
  source: secondary
  sample: AmazonAdBot

- token: AhrefsBot
  operator: ahrefs
  category: seo
  rangesUrl: &ahrefsbot-lists https://api.ahrefs.com/v3/public/crawler-ip-ranges
  hosts: &ahrefsbot-hosts [.ahrefs.com, .ahrefs.net]
  docs: &ahrefsbot-docs https://ahrefs.com/robot
  source: secondary
  sample: Mozilla/5.0 (compatible; AhrefsBot/6.1; +http://ahrefs.com/robot/)

- token: AhrefsSiteAudit
  operator: ahrefs
  category: seo
  rangesUrl: *ahrefsbot-lists
  hosts: *ahrefsbot-hosts
  docs: *ahrefsbot-docs
  source: secondary
  sample: Mozilla/5.0 (compatible; AhrefsSiteAudit/6.1; +http://ahrefs.com/robot/)

- token: Barkrowler
  operator: babbar
  category: seo
  rangesUrl: https://www.babbar.tech/barkrowler-ip-ranges.json
  hosts: [.babbar.eu]
  docs: https://www.babbar.tech/crawler
  source: secondary
  sample: Barkrowler/0.5.1 (experimenting / debugging - sorry for your logs ) http://www.exensa.com/crawl - admin@exensa.com -- based on BuBiNG

- token: DataForSeoBot
  operator: dataforseo
  category: seo
  hosts: [crawling-gateway-*.dataforseo.com]
  docs: https://dataforseo.com/dataforseo-bot
  source: secondary
  sample: Mozilla/5.0 (compatible; DataForSeoBot/1.0; +https://dataforseo.com/dataforseo-bot)

# Semrush does not promise these names, and some of them do not resolve back.
- token: SemrushBot
  operator: semrush
  category: seo
  hosts: &semrushbot-hosts [.semrush.com]
  inconclusive: true
  docs: &semrushbot-docs https://www.semrush.com/bot/
  source: secondary
  sample: Mozilla/5.0 (compatible; SemrushBot-SA/0.97; +http://www.semrush.com/bot.html)

- token: SemrushBot-BA
  operator: semrush
  category: seo
  hosts: *semrushbot-hosts
  inconclusive: true
  docs: *semrushbot-docs
  source: secondary
  sample: Mozilla/5.0 (compatible; SemrushBot-BA; +http://www.semrush.com/bot.html)

- token: SemrushBot-SI
  operator: semrush
  category: seo
  hosts: *semrushbot-hosts
  inconclusive: true
  docs: *semrushbot-docs
  source: secondary
  sample: Mozilla/5.0 (compatible; SemrushBot-SI/0.97; +http://www.semrush.com/bot.html)

- token: SemrushBot-SWA
  operator: semrush
  category: seo
  hosts: *semrushbot-hosts
  inconclusive: true
  docs: *semrushbot-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; SemrushBot-SWA/1.0; +https://semrush.com)

- token: SemrushBot-OCOB
  operator: semrush
  category: seo
  hosts: *semrushbot-hosts
  inconclusive: true
  docs: *semrushbot-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; SemrushBot-OCOB/1.0; +https://semrush.com)

- token: SemrushBot-FT
  operator: semrush
  category: seo
  hosts: *semrushbot-hosts
  inconclusive: true
  docs: *semrushbot-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; SemrushBot-FT/1.0; +https://semrush.com)

- token: SemrushBot-ESI
  operator: semrush
  category: seo
  hosts: *semrushbot-hosts
  inconclusive: true
  docs: *semrushbot-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; SemrushBot-ESI/1.0; +https://semrush.com)

- token: SplitSignalBot
  operator: semrush
  category: seo
  hosts: *semrushbot-hosts
  inconclusive: true
  docs: *semrushbot-docs
  source: secondary
  composedSample: Mozilla/5.0 (compatible; SplitSignalBot/1.0; +https://semrush.com)

- token: SiteAuditBot
  operator: semrush
  category: seo
  hosts: *semrushbot-hosts
  prefixes: [85.208.98.128/25]
  inconclusive: true
  docs: https://www.semrush.com/kb/681-site-audit-troubleshooting
  source: secondary
  sample: Mozilla/5.0 (compatible; SiteAuditBot/1.1; +https://siteauditbot.com)

- token: SERankingBacklinksBot
  operator: seranking
  category: seo
  rangesUrl: [https://api.seranking.com/backlinks-bot-ips, https://api.seranking.com/backlinks-bot-ips?v=6]
  hosts: [.seranking.com]
  gaps: [ptr]
  docs: https://help.seranking.com/hc/en-us/articles/23020353159964
  source: secondary
  sample: Mozilla/5.0 (compatible; SERankingBacklinksBot/1.0; +https://seranking.com/backlinks-crawler)

- token: BLEXBot
  operator: webmeup
  category: seo
  hosts: [.webmeup.com]
  inconclusive: true
  source: secondary
  sample: Mozilla/5.0 (compatible; BLEXBot/1.0; +http://webmeup-crawler.com/)

- token: ias_crawler
  operator: ias
  category: ads
  rangesUrl: &ias-crawler-lists https://integralads.com/policy-docs/iasbot.json
  gaps: [ipv6]
  docs: &ias-crawler-docs https://integralads.com/ias-privacy-data-management/policies/site-indexing-policy/
  source: secondary
  sample: IAS crawler (ias_crawler; http://integralads.com/site-indexing-policy/)

- token: ias_wombles
  operator: ias
  category: ads
  rangesUrl: *ias-crawler-lists
  gaps: [ipv6]
  docs: *ias-crawler-docs
  source: secondary
  composedSample: ias_wombles/1.0 (+https://integralads.com)

- token: Quantcastbot
  operator: quantcast
  category: ads
  prefixes:
    [52.34.88.131, 54.71.154.151, 103.229.11.253, 192.184.74.253, 192.184.75.253, 192.184.76.253, 192.184.77.253]
  inconclusive: true
  docs: https://www.quantcast.com/bot
  source: secondary
  sample: Quantcastbot/1.0 (+http://www.quantcast.com/bot)

- token: CriteoBot
  operator: criteo
  category: ads
  prefixes:
    [
      178.250.0.0/21,
      185.235.84.0/22,
      91.212.98.0/24,
      91.199.242.0/24,
      74.119.116.0/22,
      199.204.168.0/22,
      116.213.20.0/22,
      182.161.72.0/22,
      2a02:2638::/32,
      2620:100:a000::/44,
      2406:2600::/32,
    ]
  inconclusive: true
  docs: https://www.criteo.com/criteo-crawler/
  source: secondary
  sample: CriteoBot/0.1 (+https://www.criteo.com/criteo-crawler/)

# Meta and X do not document these methods, so their rows are inconclusive.
- token: meta-externalagent
  operator: meta
  category: ai-training
  rangesUrl: &meta-externalagent-lists https://www.facebook.com/peering/geofeed
  inconclusive: true
  docs: &meta-externalagent-docs https://developers.facebook.com/docs/sharing/webmasters/web-crawlers
  source: secondary
  sample: meta-externalagent/1.1 (+https://developers.facebook.com/docs/sharing/webmasters/crawler)

- token: meta-webindexer
  operator: meta
  category: ai-search
  rangesUrl: *meta-externalagent-lists
  inconclusive: true
  docs: *meta-externalagent-docs
  source: secondary
  sample: meta-webindexer/1.1 (+https://developers.facebook.com/docs/sharing/webmasters/crawler)

- token: meta-externalads
  operator: meta
  category: ads
  rangesUrl: *meta-externalagent-lists
  inconclusive: true
  docs: *meta-externalagent-docs
  source: secondary
  sample: meta-externalads/1.1 (+https://developers.facebook.com/docs/sharing/webmasters/crawler)

- token: meta-externalfetcher
  operator: meta
  category: ai-user
  rangesUrl: *meta-externalagent-lists
  inconclusive: true
  docs: *meta-externalagent-docs
  source: secondary
  sample: meta-externalfetcher/1.1 (+https://developers.facebook.com/docs/sharing/webmasters/crawler)

- token: facebookexternalhit
  operator: meta
  category: preview
  rangesUrl: *meta-externalagent-lists
  hosts: [.fbsv.net]
  inconclusive: true
  docs: *meta-externalagent-docs
  source: secondary
  sample: facebookexternalhit/1.0 (+http://www.facebook.com/externalhit_uatext.php)

- token: facebookcatalog
  operator: meta
  category: other
  rangesUrl: *meta-externalagent-lists
  inconclusive: true
  docs: *meta-externalagent-docs
  source: secondary
  sample: facebookcatalog/1.0

- token: FacebookBot
  operator: meta
  category: ai-training
  rangesUrl: *meta-externalagent-lists
  inconclusive: true
  docs: https://developers.facebook.com/docs/sharing/bot
  source: secondary
  sample: Mozilla/5.0 (compatible; FacebookBot/1.0; +https://developers.facebook.com/docs/sharing/webmasters/facebookbot/)

- token: Twitterbot
  operator: x
  category: preview
  hosts: [.twttr.com]
  inconclusive: true
  docs: https://developer.x.com/en/docs/x-for-websites/cards/guides/troubleshooting-cards
  source: secondary
  sample: Twitterbot/0.1

- token: Pinterestbot
  operator: pinterest
  category: preview
  hosts: &pinterestbot-hosts [.pinterest.com, .pinterestcrawler.com]
  docs: &pinterestbot-docs https://help.pinterest.com/en/business/article/pinterest-crawler
  source: secondary
  sample: Mozilla/5.0 (compatible; Pinterestbot/1.0; +http://www.pinterest.com/bot.html)

# Its older string. The version tells it from Pinterest's app.
- token: Pinterest/0.2
  operator: pinterest
  category: preview
  hosts: *pinterestbot-hosts
  robotsTokens: [Pinterestbot, "*"]
  inconclusive: true
  docs: *pinterestbot-docs
  matchesInLinks: false
  source: secondary
  sample: Pinterest/0.2 (+http://www.pinterest.com/bot.html)

- token: Discordbot
  operator: discord
  category: preview
  rangesUrl: https://cdn.discordapp.com/ipranges/discord.json
  docs: https://support.discord.com/hc/en-us/articles/42500550752919
  source: secondary
  sample: Mozilla/5.0 (compatible; Discordbot/2.0; +https://discordapp.com)

- token: TelegramBot
  operator: telegram
  category: preview
  rangesUrl: https://core.telegram.org/resources/cidr.txt
  inconclusive: true
  source: secondary
  sample: TelegramBot (like TwitterBot)

- token: LinkedInBot
  operator: linkedin
  category: preview
  hosts: [.fwd.linkedin.com]
  inconclusive: true
  docs: https://www.linkedin.com/help/linkedin/answer/a521928
  source: secondary
  sample: LinkedInBot/1.0 (compatible; Mozilla/5.0; Jakarta Commons-HttpClient/3.1 +http://www.linkedin.com)

- token: UptimeRobot
  operator: uptimerobot
  category: monitor
  rangesUrl: https://api.uptimerobot.com/meta/ips
  docs: https://uptimerobot.com/help/locations/
  source: secondary
  sample: Mozilla/5.0+(compatible; UptimeRobot/2.0; http://www.uptimerobot.com/)

- token: Pingdom.com_bot
  operator: pingdom
  category: monitor
  rangesUrl: &pingdom-com-bot-lists [https://my.pingdom.com/probes/ipv4, https://my.pingdom.com/probes/ipv6]
  docs: &pingdom-com-bot-docs https://documentation.solarwinds.com/en/success_center/pingdom/content/topics/pingdom-probe-servers-ip-addresses.htm
  matchesInLinks: false
  source: secondary
  sample: Pingdom.com_bot_version_1.4_(http://www.pingdom.com/)

- token: PingdomPageSpeed
  operator: pingdom
  category: monitor
  rangesUrl: *pingdom-com-bot-lists
  docs: *pingdom-com-bot-docs
  source: secondary
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Ubuntu Chromium/61.0.3163.100 Chrome/61.0.3163.100 Safari/537.36 PingdomPageSpeed/1.0 (pingbot/2.0; http://www.pingdom.com/)

- token: PingdomTMS
  operator: pingdom
  category: monitor
  rangesUrl: *pingdom-com-bot-lists
  docs: *pingdom-com-bot-docs
  source: secondary
  sample: Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) browser/2020.2.1 Chrome/78.0.3904.130 Electron/7.3.2 Safari/537.36 PingdomTMS/2020.2

- token: Better Uptime Bot
  operator: betterstack
  category: monitor
  rangesUrl: https://uptime.betterstack.com/ips.txt
  inconclusive: true
  docs: https://betterstack.com/docs/uptime/frequently-asked-questions
  source: secondary
  sample: Better Uptime Bot Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/74.0.3729.169 Safari/537.36

- token: StatusCake
  operator: statuscake
  category: monitor
  rangesUrl: https://app.statuscake.com/Workfloor/Locations.php?format=txt
  gaps: [ipv6]
  docs: https://www.statuscake.com/kb/knowledge-base/what-are-your-ips/
  source: secondary
  sample: StatusCake_Uptime_Checker/1.0

- token: SentryUptimeBot
  operator: sentry
  category: monitor
  rangesUrl: https://sentry.io/api/0/uptime-ips/
  inconclusive: true
  docs: https://docs.sentry.io/security-legal-pii/security/ip-ranges/
  source: secondary
  sample: SentryUptimeBot/1.0 (+http://docs.sentry.io/product/alerts/uptime-monitoring/)

- token: updown.io
  operator: updown
  category: monitor
  rangesUrl: https://updown.io/api/nodes/ips
  docs: https://updown.io/about
  matchesInLinks: false
  source: secondary
  sample: updown.io daemon 2.11

- token: OhDear
  operator: ohdear
  category: monitor
  rangesUrl: https://ohdear.app/used-ips
  docs: https://ohdear.app/docs/faq/what-ips-does-oh-dear-monitor-from
  source: secondary
  sample: Mozilla/5.0 (compatible; OhDear/1.1; +https://ohdear.app/checkerOhDear.app (+https://ohdear.app/docs/checks/uptime)

- token: HetrixTools
  operator: hetrixtools
  category: monitor
  rangesUrl: https://hetrixtools.com/resources/uptime-monitor-only-ips.txt
  docs: https://docs.hetrixtools.com/uptime-monitoring-nodes
  source: secondary
  sample: HetrixTools Uptime Monitoring Bot. https://hetrix.tools/uptime-monitoring-bot.html

- token: archive.org_bot
  operator: internetarchive
  category: archive
  hosts: &archive-org-bot-hosts [.archive.org]
  prefixes: &archive-org-bot-prefixes [207.241.224.0/20, 208.70.24.0/21, 2620:0:9c0::/48]
  inconclusive: true
  docs: https://archive.org/details/archive.org_bot
  matchesInLinks: false
  source: secondary
  sample: Mozilla/5.0 (compatible; archive.org_bot/heritrix-1.15.4 +http://www.archive.org)

- token: special_archiver
  operator: internetarchive
  category: archive
  hosts: *archive-org-bot-hosts
  prefixes: *archive-org-bot-prefixes
  robotsTokens: []
  inconclusive: true
  docs: https://archive-it.org/files/site-owners-special.html
  source: secondary
  sample: Mozilla/5.0 (compatible; special_archiver/3.1.1 +http://www.archive.org/details/archive.org_bot)

- token: Arquivo-web-crawler
  operator: arquivo
  category: archive
  rangesUrl: https://arquivo.pt/crawlerips.json
  inconclusive: true
  docs: https://arquivo.pt/faq-crawling
  source: secondary
  sample: Arquivo-web-crawler (compatible; +https://arquivo.pt/robot)

- token: Stripebot
  operator: stripe
  category: other
  hosts: [.crawl.stripe.com, crawl.stripe.com]
  docs: https://docs.stripe.com/stripebot-crawler
  source: secondary
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36 (Stripebot/1.0; +https://docs.stripe.com/stripebot-crawler)

- token: Dataprovider.com
  operator: dataprovider
  category: other
  hosts: [.dataproviderbot.com]
  robotsTokens: [dataprovider, "*"]
  inconclusive: true
  docs: https://www.dataprovider.com/crawler/
  matchesInLinks: false
  source: secondary
  sample: Mozilla/5.0 (compatible; Dataprovider.com)

- token: parse.ly scraper
  operator: parsely
  category: other
  rangesUrl: https://www.parse.ly/static/data/crawler-ips.json
  docs: https://www.parse.ly/help/integration/crawler
  matchesInLinks: false
  source: secondary
  sample: Mozilla/5.0 (compatible; parse.ly scraper/0.16; +http://parsely.com)
