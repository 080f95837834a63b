# Search engines, SEO tools and checks of ads, with no method.

- token: AdagioBot
  operator: adagio
  category: ads
  source: crawler-user-agents
  sample: AdagioBot

- token: adbeat_bot
  operator: adbeat
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; adbeat_bot; +support@adbeat.com; support@adbeat.com)

- token: AdkernelTopicCrawler
  operator: adkerneltopic
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; AdkernelTopicCrawler/1.0; +http://adkernel.com/robot/)

- token: AdsTxtCrawler
  operator: adstxt
  category: ads
  source: crawler-user-agents
  sample: AdsTxtCrawler/1.0

- token: AdvBot
  operator: advbot
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; AdvBot/2.0; +http://advbot.net/bot.html)

- token: AudigentAdBot
  operator: audigentad
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; AudigentAdBot; +http://www.audigent.com/bot.html) Chrome/W.X.Y.Z Safari/537.36

- token: BaiduAdsBot
  operator: baidu
  category: ads
  source: crawler-user-agents
  sample: BaiduAdsBot

- token: bidswitchbot
  operator: bidswitch
  category: ads
  source: crawler-user-agents
  sample: bidswitchbot/1.0

- token: BomboraBot
  operator: bombora
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; BomboraBot/1.0; +http://www.bombora.com/bot)

- token: BrandVerity
  operator: brandverity
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10.10; rv:41.0) Gecko/20100101 Firefox/55.0 BrandVerity/1.0 (http://www.brandverity.com/why-is-brandverity-visiting-me)

- token: Clickagy
  operator: clickagy
  category: ads
  source: crawler-user-agents
  sample: Clickagy Intelligence Bot v2

- token: proximic
  operator: comscore
  category: ads
  source: secondary
  sample: Mozilla/5.0 (compatible; proximic; +http://www.proximic.com)

- token: contxbot
  operator: contx
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible;contxbot/1.0)

- token: DVbot
  operator: doubleverify
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 6.3;compatible; DVbot/1.0; +http://www.doubleverify.com)

- token: Eyeotabot
  operator: eyeota
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Eyeotabot/1.0; +http://www.eyeota.com)

- token: EzoicBot
  operator: ezoic
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (Linux; Android 8.0; Pixel 2 Build/OPD3.170816.012) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/72.0.3626.121 Mobile Safari/537.36 (compatible; EzoicBot-Nicheiq; +http://www.ezoic.com/bot)

- token: Google-Adwords-Instant
  operator: google
  category: ads
  source: crawler-user-agents
  sample: Google-Adwords-Instant (+http://www.google.com/adsbot.html)

- token: Google-AdWords-Express
  operator: google
  category: ads
  source: crawler-user-agents
  sample: Google-AdWords-Express

- token: Google-Ads-Conversions
  operator: google
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 AppleWebKit/537.36 Chrome/139.0.7258.127 Safari/537.36 Google-Ads-Conversions

- token: GroovinaAdsbot
  operator: groovinaads
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; GroovinaAdsbot/1.0; +https://www.groovinads.com/en/#bot)

- token: AdsBot-IAB
  operator: iab
  category: ads
  source: crawler-user-agents
  sample: AdsBot-IAB

- token: ADmantX
  operator: ias
  category: ads
  source: crawler-user-agents
  sample: ADmantX Platform Semantic Analyzer - ADmantX Inc. - www.admantx.com - support@admantx.com

- token: KargoBot-Artemis
  operator: kargo
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (iPhone; CPU iPhone OS 13_2_3 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/13.0.3 Mobile/15E148 Safari/604.1 (compatible; KargoBot-Artemis-Mobile; +https://www.kargo.com/kargobot-artemis)

- token: Leikibot
  operator: leiki
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 6.3;compatible; Leikibot/1.0; +http://www.leiki.com)

- token: McontextualBot
  operator: mcontextual
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; McontextualBot/0.1; +http://mcontextual.net/mcontextual-bot)

- token: MediavineMetadataParser
  operator: mediavine
  category: ads
  source: crawler-user-agents
  sample: MediavineMetadataParser/7.7.3

- token: MgidBot
  operator: mgid
  category: ads
  source: crawler-user-agents
  sample: MgidBot 1.0

- token: NanoInteractive
  operator: nanointeractive
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (iPhone; CPU iPhone OS 16_3 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/16.1 Mobile/15E148 Safari/604.1 (compatible; NanoInteractive/1.0; +https://nanointeractive.com/crawler/)

- token: NetSeer crawler
  operator: netseer
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; NetSeer crawler/2.0; +http://www.netseer.com/crawler.html; crawler@netseer.com)

- token: GrapeshotCrawler
  operator: oracle
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; GrapeshotCrawler/2.0; +http://www.grapeshot.co.uk/crawler.php)

- token: moatbot
  operator: oracle
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_10_1) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/40.0.2214.111 Safari/537.36 moatbot

- token: OutclicksBot
  operator: outclicks
  category: ads
  source: crawler-user-agents
  sample: OutclicksBot/2 +https://www.outclicks.net/agent/VjzDygCuk4ubNmg40ZMbFqT0sIh7UfOKk8s8ZMiupUR

- token: peer39_crawler
  operator: peer39
  category: ads
  source: crawler-user-agents
  sample: peer39_crawler/1.0

- token: cXensebot
  operator: piano
  category: ads
  source: crawler-user-agents
  sample: cXensebot/1.1a

- token: Pixalate.com
  operator: pixalate
  category: ads
  matchesInLinks: false
  source: crawler-user-agents
  sample: Pixalate.com/1.0

- token: PulsePoint-Crawler
  operator: pulsepoint
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko; compatible; PulsePoint-Crawler) Chrome/120.0.0.0 Safari/537.36

- token: Qwarrybot
  operator: qwarry
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Qwarrybot/2.0; +http://www.qwarry.com/bot.html)

- token: Scope3
  operator: scope3
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/133.0.0.0 Safari/537.36 Scope3/2.0 (scope3.com)

- token: SinceraSyntheticUser
  operator: sincera
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; SinceraSyntheticUser/1.0; +http://app.sincera.io/bots)

- token: SirdataBot
  operator: sirdata
  category: ads
  source: crawler-user-agents
  sample: SirdataBot (+https://semantic-api.docs.sirdata.net/contextual-api/contextual-api/introduction)

- token: SmartologyBot
  operator: smartology
  category: ads
  source: crawler-user-agents
  sample: SmartologyBot/1.0 (+http://www.smartology.net/smartologybot)

- token: SnapchatAds
  operator: snap
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; SnapchatAds/1.0; +https://businesshelp.snapchat.com/s/article/adsbot-crawler)

- token: SpringserveBot
  operator: springserve
  category: ads
  source: crawler-user-agents
  sample: SpringserveBot/1.0

- token: Taboolabot
  operator: taboola
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Taboolabot/3.7; +http://www.taboola.com)

# Its list holds a proxy seller's addresses, which others can rent too, so it has no method.
- token: TTD-Content
  operator: tradedesk
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; TTD-Content; +https://www.thetradedesk.com/general/ttd-content)

- token: VoluumDSP-content-bot
  operator: voluum
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; VoluumDSP-content-bot/2.0; +dsp-dev@codewise.com)

- token: webgains-bot
  operator: webgains
  category: ads
  source: crawler-user-agents
  sample: webgains-bot (https://www.webgains.com/public/en/)

- token: weborama-fetcher
  operator: weborama
  category: ads
  source: crawler-user-agents
  sample: weborama-fetcher (+http://www.weborama.com)

- token: Yahoo Ad monitoring
  operator: yahoo
  category: ads
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Yahoo Ad monitoring; https://help.yahoo.com/kb/yahoo-ad-monitoring-SLN24857.html)

- token: Google-Structured-Data-Testing-Tool
  operator: google
  category: inspection
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Google-Structured-Data-Testing-Tool +https://search.google.com/structured-data/testing-tool)

- token: Schema-Markup-Validator
  operator: schemaorg
  category: inspection
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Schema-Markup-Validator; +https://validator.schema.org/)

- token: AlexandriaOrgBot
  operator: alexandriaorg
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (Linux) (compatible; AlexandriaOrgBot/1.0; +https://www.alexandria.org/bot.html)

- token: Teoma
  operator: ask
  category: search
  source: crawler-user-agents
  sample: Mozilla/2.0 (compatible; Ask Jeeves/Teoma; +http://sp.ask.com/docs/about/tech_crawling.html)

- token: blekkobot
  operator: blekko
  category: search
  source: crawler-user-agents
  sample: blekkobot

- token: Bravebot
  operator: brave
  category: search
  source: secondary
  sample: BraveBot / Mozilla/5.0 (compatible; BraveBot/1.0)

- token: ToutiaoSpider
  operator: bytedance
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; ToutiaoSpider/1.0; http://web.toutiao.com/media_cooperation/;)

- token: Cliqzbot
  operator: cliqz
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Cliqzbot/2.0; +http://cliqz.com/company/cliqzbot)

- token: Crawlson
  operator: crawlson
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Crawlson/1.0; +https://www.crawlson.com/domain)

- token: DeuSu
  operator: deusu
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; DeuSu/0.1.0; +https://deusu.org)

- token: EasouSpider
  operator: easou
  category: search
  source: logs
  composedSample: Mozilla/5.0 (compatible; EasouSpider/1.0)

- token: FemtosearchBot
  operator: femtosearch
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; FemtosearchBot/1.0; http://femtosearch.com)

- token: findxbot
  operator: findx
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Findxbot/1.0; +http://www.findxbot.com)

- token: FleebsBot
  operator: fleebs
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; FleebsBot/1~w; +https://fleebs.com/bot)

- token: Freespoke
  operator: freespoke
  category: search
  # Freespoke's browser adds the same token to Firefox's user agent.
  notIn: Firefox|FxiOS
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Freespoke/2.0; +https://crawler.freespoke.com)

- token: Gabanzabot
  operator: gabanza
  category: search
  source: crawler-user-agents
  sample: Gabanzabot/1.1 (Gabanza Search Engine; https://www.gabanza.com)

- token: GeedoBot
  operator: geedo
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; GeedoBot; +http://www.geedo.com/bot.html)

- token: GeedoProductSearch
  operator: geedo
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GeedoProductSearch; +http://www.geedo.com/product-search.html) Chrome/79.0.3945.88 Safari/537.36

- token: GeedoShopProductFinder
  operator: geedo
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko; GeedoShopProductFinder) Chrome/142.0.0.0 Safari/537.36

- token: Gigabot
  operator: gigablast
  category: search
  source: crawler-user-agents
  sample: Gigabot/1.0

- token: ichiro
  operator: goo
  category: search
  source: crawler-user-agents
  sample: DoCoMo/2.0 P900i(c100;TB;W24H11) (compatible; ichiro/mobile goo; +http://help.goo.ne.jp/help/article/1142/)

- token: Gowikibot
  operator: gowiki
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Gowikibot/1.0; +http://www.gowikibot.com)

- token: Greppr Web Crawler
  operator: greppr
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Greppr Web Crawler/0.12.0 (https://greppr.org/))

- token: AspiegelBot
  operator: huawei
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (Linux; Android 7.0;) AppleWebKit/537.36 (KHTML, like Gecko) Mobile Safari/537.36 (compatible; AspiegelBot)

- token: IndeedBot
  operator: indeed
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 6.1; rv:38.0) Gecko/20100101 Firefox/38.0 (IndeedBot 1.1)

- token: IndeedJobBot
  operator: indeed
  category: search
  source: crawler-user-agents
  sample: IndeedJobBot

- token: InfoTigerBot
  operator: infotiger
  category: search
  source: secondary
  composedSample: Mozilla/5.0 (compatible; InfoTigerBot/1.0)

- token: IstellaBot
  operator: istella
  category: search
  source: crawler-user-agents
  sample: istellabot-nutch/Nutch-1.10

- token: JobboerseBot
  operator: jobboerse
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; U; Linux Core i7-4980HQ; de; rv:32.0; compatible; JobboerseBot; http://www.jobboerse.com/bot.htm) Gecko/20100101 Firefox/38.0

- token: Jooblebot
  operator: jooble
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Jooblebot/2.0; Windows NT 6.1; WOW64; +http://jooble.org/jooble-bot) AppleWebKit/537.36 (KHTML, like Gecko) Safari/537.36

- token: Daum/4
  operator: kakao
  category: search
  name: Daum
  robotsTokens: [Daum, "*"]
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Daum/4.1; +http://cs.daum.net/faq/15/4118.html?faqId=28966)

- token: Kukei.eu-Bot
  operator: kukei
  category: search
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Kukei.eu-Bot/0.2; +https://kukei.eu)

- token: Linespider
  operator: line
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Linespider/1.1; +https://lin.ee/4dwXkTH)

- token: NaverBot
  operator: naver
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; NaverBot/1.0; nhnbot@naver.com)

- token: Neevabot
  operator: neeva
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Neevabot/1.0; +https://neeva.com/neevabot)

- token: YoudaoBot
  operator: netease
  category: search
  source: crawler-user-agents
  sample: YoudaoBot

- token: VoilaBot
  operator: orange
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 5.1; U; Win64; fr; rv:1.8.1) VoilaBot BETA 1.2 (support.voilabot@orange-ftgroup.com)

- token: OrangeBot
  operator: orange
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; OrangeBot/2.0; support.orangebot@orange.com

- token: psbot
  operator: picsearch
  category: search
  source: crawler-user-agents
  sample: psbot-image (+http://www.picsearch.com/bot.html)

- token: SemanticScholarBot
  operator: semanticscholar
  category: search
  source: crawler-user-agents
  sample: SemanticScholarBot/1.0 (+http://s2.allenai.org/bot.html)

- token: SeznamHomepageCrawler
  operator: seznam
  category: search
  source: crawler-user-agents
  sample: SeznamHomepageCrawler/v1.0.6

- token: stepstoneCrawlBot
  operator: stepstone
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; stepstoneCrawlBot; +https://www.thestepstonegroup.com/crawler/)

- token: StractBot
  operator: stract
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; StractBot/0.1; open source search engine; +https://trystract.com/webmasters)

- token: Swisscows
  operator: swisscows
  category: search
  source: crawler-user-agents
  sample: Swisscows Favicons

- token: Sosospider
  operator: tencent
  category: search
  source: crawler-user-agents
  sample: Sosospider

- token: TinEye
  operator: tineye
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; TinEye-bot/1.31; +http://www.tineye.com/crawler.html)

- token: trovitBot
  operator: trovit
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; trovitBot 1.0; +http://www.trovit.com/bot.html)

- token: vuhuvBot
  operator: vuhuv
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; vuhuvBot/1.0; +http://vuhuv.com/bot.html)

- token: WebwikiBot
  operator: webwiki
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; WebwikiBot/2.1; +https://www.webwiki.com)

- token: Wotbox
  operator: wotbox
  category: search
  source: crawler-user-agents
  sample: Wotbox/2.0 (bot@wotbox.com; http://www.wotbox.com)

- token: yacybot
  operator: yacy
  category: search
  source: secondary
  sample: yacybot (/global; amd64 FreeBSD 10.3-RELEASE; java 1.8.0_77; GMT/en) http://yacy.net/bot.html

- token: yoozBot
  operator: yooz
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; yoozBot-2.2; http://yooz.ir; info@yooz.ir)

- token: ZumBot
  operator: zumbot
  category: search
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; ZumBot/1.0; http://help.zum.com/inquiry)

- token: AgencyAnalyticsBot
  operator: agencyanalytics
  category: seo
  source: crawler-user-agents
  sample: AgencyAnalyticsBot

- token: Attracta
  operator: attracta
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Attracta)

- token: Audisto Crawler
  operator: audisto
  category: seo
  source: crawler-user-agents
  sample: Audisto Crawler (mobile; +https://audisto.com/bot)

- token: AudistoBot
  operator: audisto
  category: seo
  source: crawler-user-agents
  sample: AudistoBot

- token: botify
  operator: botify
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; botify; http://botify.com)

- token: BrightEdge Crawler
  operator: brightedge
  category: seo
  source: crawler-user-agents
  sample: BrightEdge Crawler/1.0 (crawler@brightedge.com)

- token: brokenlinkcheck.com
  operator: brokenlinkcheck
  category: seo
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 5.1) brokenlinkcheck.com/1.2

- token: Clearscopebot
  operator: clearscope
  category: seo
  source: crawler-user-agents
  sample: UA Clearscopebot or similar

- token: Cocolyzebot
  operator: cocolyze
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Cocolyzebot/1.0; https://cocolyze.com/bot)

- token: cognitiveSEO
  operator: cognitiveseo
  category: seo
  source: crawler-user-agents
  sample: cognitiveSEO Bot

- token: Caliperbot
  operator: conductor
  category: seo
  source: crawler-user-agents
  sample: Caliperbot/1.0 (+http://www.conductor.com/caliperbot)

- token: RSiteAuditor
  operator: dataforseo
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; RSiteAuditor)

- token: DomainStatsBot
  operator: domainstats
  category: seo
  source: crawler-user-agents
  sample: DomainStatsBot/1.0 (http://domainstats.io/our-bot)

- token: DomCopBot
  operator: domcop
  category: seo
  source: crawler-user-agents
  sample: DomCopBot (https://www.domcop.com/bot)

- token: Dragonbot
  operator: dragon
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 6.1; rv:34.0) Gecko/20100101 Firefox/34.0; Dragonbot; http://www.dragonmetrics.com

- token: ExtLinksBot
  operator: extlinks
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; ExtLinksBot/1.5 +https://extlinks.com/Bot.html)

- token: GuestpostsBot
  operator: guestposts
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; GuestpostsBot/2.0; +https://guestposts.com.br/blog/robot/)

- token: hypestat
  operator: hypestat
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; hypestat/1.0; +https://hypestat.com/bot)

- token: IonCrawl
  operator: ioncrawl
  category: seo
  source: crawler-user-agents
  sample: IonCrawl (https://www.ionos.de/terms-gtc/faq-crawler-en/)

- token: keys-so-bot
  operator: keysso
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (keys-so-bot)

- token: LinkCheckerBot
  operator: linkchecker
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; LinkCheckerBot/2.0; +https://linkchecker.pro/robot/)

- token: linkdexbot
  operator: linkdex
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; linkdexbot/2.0; +http://www.linkdex.com/about/bots/)

- token: LinkpadBot
  operator: linkpad
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; LinkpadBot/2.4; +https://linkpad.org/robot/)

- token: LinksIndexerBot
  operator: linksindexer
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; LinksIndexerBot/1.0; +http://linksindexer.com/bot)

- token: LinkTiger
  operator: linktiger
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/76.0.3809.87 Safari/537.36 LinkTiger

- token: Lipperhey
  operator: lipperhey
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Lipperhey Link Explorer; http://www.lipperhey.com/)

- token: DeepCrawl
  operator: lumar
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; MentalHealthLeadBot/DeepCrawl/1.0; +https://aiinstall.co)

- token: MJ12bot
  operator: majestic
  category: seo
  source: secondary
  sample: MJ12bot/v1.2.0 (http://majestic12.co.uk/bot.php?+)

- token: MarketGoo
  operator: marketgoo
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_9_5) AppleWebKit/600.1.17 (KHTML, like Gecko) Version/7.1 Safari/537.85.10 MarketGoo/2.1

- token: MarketingMiner
  operator: marketingminer
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/W.X.Y.Z Mobile Safari/537.36(compatible; MarketingMiner v2.0; +https://www.marketingminer.com)

- token: MegaIndex.ru
  operator: megaindex
  category: seo
  matchesInLinks: false
  source: secondary
  sample: Mozilla/5.0 (compatible; MegaIndex.ru/2.0; +https://www.megaindex.ru/?tab=linkAnalyze)

- token: MBCrawler
  operator: monitorbacklinks
  category: seo
  source: crawler-user-agents
  sample: MBCrawler/1.0 (https://monitorbacklinks.com)

- token: DotBot
  operator: moz
  category: seo
  source: secondary
  sample: Mozilla/5.0 (compatible; DotBot/1.1; http://www.opensiteexplorer.org/dotbot, help@moz.com)

- token: rogerbot
  operator: moz
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; rogerBot/1.0; UrlCrawler; http://www.seomoz.org/dp/rogerbot)

- token: Ezooms
  operator: moz
  category: seo
  source: logs
  composedSample: Mozilla/5.0 (compatible; Ezooms/1.0)

- token: MTRobot
  operator: mtro
  category: seo
  source: crawler-user-agents
  sample: MTRobot/0.2 (Metrics Tools Analytics Crawler; https://metrics-tools.de/robot.html; crawler@metrics-tools.de)

- token: NetpeakCheckerBot
  operator: netpeak
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; NetpeakCheckerBot/3.6; +https://netpeaksoftware.com/checker)

- token: OnCrawl
  operator: oncrawl
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; OnCrawl/1.0; +http://www.oncrawl.com)

- token: spbot
  operator: openlinkprofiler
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; spbot/1.0; +http://www.seoprofiler.com/bot/ )

- token: RankActiveLinkBot
  operator: rankactivelink
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; RankActiveLinkBot; +https://rankactive.com/resources/rankactive-linkbot)

- token: RankurBot
  operator: rankur
  category: seo
  source: crawler-user-agents
  sample: RankurBot/3.3 (+http://rankur.com)

- token: RavenCrawler
  operator: raven
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; RavenCrawler/2.0; +https://raventools.com/seo-website-auditor/)

- token: Screaming Frog SEO Spider
  operator: screamingfrog
  category: seo
  source: secondary
  sample: Screaming Frog SEO Spider/5.1

- token: SearchAtlas
  operator: searchatlas
  category: seo
  source: crawler-user-agents
  sample: SearchAtlas.com SEO Crawler

- token: semaltbot
  operator: semalt
  category: seo
  source: crawler-user-agents
  sample: semaltbot/0.1 (+http://semalt.net)

- token: RyteBot
  operator: semrush
  category: seo
  source: crawler-user-agents
  sample: RyteBot/1.0.0 (+https://bot.ryte.com/)

- token: SenutoBot
  operator: senuto
  category: seo
  source: crawler-user-agents
  sample: SenutoBot/1.0 (compatible; SenutoBot/1.0; +https://www.senuto.com/)

- token: SeobilityBot
  operator: seobility
  category: seo
  source: crawler-user-agents
  sample: SeobilityBot (SEO Tool; https://www.seobility.net/sites/bot.html)

- token: ClarityBot
  operator: seoclarity
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; ClarityBot/9.0; +https://www.seoclarity.net/bot.html)

- token: SEOkicks
  operator: seokicks
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; SEOkicks; +https://www.seokicks.de/robot.html)

- token: SEOlizer
  operator: seolizer
  category: seo
  source: crawler-user-agents
  sample: SEOlizer/1.1 (Windows; U; Windows NT 5.1; en-US; rv:1.8.1.13) Gecko/20080311 Firefox/2.0.0.13 (+https://www.seolizer.de/bot.html)

- token: seoLyt
  operator: seolyt
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; seoLyt/1.0; +https://seolyt.com)

- token: seoscanners.net
  operator: seoscanners
  category: seo
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; seoscanners.net/1; +spider@seoscanners.net)

- token: SeoSiteCheckup
  operator: seositecheckup
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/78.0.3904.108 Safari/537.36 SeoSiteCheckup (https://seositecheckup.com)

- token: ZoomBot
  operator: seozoom
  category: seo
  source: crawler-user-agents
  sample: ZoomBot (Linkbot 1.0 http://suite.seozoom.it/bot.html)

- token: SEBot-WA
  operator: seranking
  category: seo
  source: crawler-user-agents
  sample: SEBot-WA

- token: serpstatbot
  operator: serpstat
  category: seo
  source: secondary
  sample: serpstatbot/1.0 (advanced backlink tracking bot; http://serpstatbot.com/; abuse@serpstatbot.com)

- token: SERPtimizerBot
  operator: serptimizer
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; SERPtimizerBot; +http://serptimizer.com/serptimizer-bot)

- token: SISTRIX Crawler
  operator: sistrix
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; SISTRIX Crawler; http://crawler.sistrix.net/)

- token: SiteCheckerBotCrawler
  operator: sitecheckerbot
  category: seo
  source: crawler-user-agents
  sample: SiteCheckerBotCrawler/1.0 (+http://sitechecker.pro)

- token: SiteExplorer
  operator: siteexplorer
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; SiteExplorer/1.0b; +http://siteexplorer.info/)

- token: SiteScoreBot
  operator: sitescore
  category: seo
  source: crawler-user-agents
  sample: SiteScoreBot v20210315 - https://sitescore.ai

- token: SwifteqLinkChecker
  operator: swifteqlinkchecker
  category: seo
  source: crawler-user-agents
  sample: SwifteqLinkChecker

- token: online-webceo-bot
  operator: webceo
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; online-webceo-bot/1.0; +http://online.webceo.com)

- token: WebCEO Online
  operator: webceo
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; WebCEO Online/1.0; +http://online.webceo.com)

- token: woorankreview
  operator: woorank
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; woorankreview/2.0; +https://www.woorank.com/)

- token: woobot
  operator: woorank
  category: seo
  source: crawler-user-agents
  sample: woobot

- token: Xenu Link Sleuth
  operator: xenu
  category: seo
  source: crawler-user-agents
  sample: Xenu Link Sleuth/1.3.8

- token: XML Sitemaps Generator
  operator: xmlsitemaps
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; XML Sitemaps Generator; http://www.xml-sitemaps.com) Gecko XML-Sitemaps/1.0

- token: Pro-Sitemaps
  operator: xmlsitemaps
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Pro Sitemaps Generator; pro-sitemaps.com) Gecko Pro-Sitemaps/1.0

- token: XoviBot
  operator: xovi
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; XoviBot/2.0; +http://www.xovibot.net/)

- token: XoviOnpageCrawler
  operator: xovi
  category: seo
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; XoviOnpageCrawler; +http://www.xovi.de/)
