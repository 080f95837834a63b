# Archives, scanners and data collectors, with no method.
# Webhooks and certificate authorities have no row, so that no rule for a category can break them.

- token: ia_archiver
  operator: alexa
  category: archive
  source: crawler-user-agents
  sample: ia_archiver (+http://www.alexa.com/site/help/webmasters; crawler@alexa.com)

- token: ArchiveBox
  operator: archivebox
  category: archive
  source: crawler-user-agents
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/118.0.0.0 Safari/537.36 ArchiveBox/0.7.2 (+https://github.com/ArchiveBox/ArchiveBox/)

- token: ArchiveBot
  operator: archiveteam
  category: archive
  source: crawler-user-agents
  sample: ArchiveTeam ArchiveBot/20170106.02 (wpull 2.0.2)

- token: ArquivoBot
  operator: arquivo
  category: archive
  source: crawler-user-agents
  sample: ArquivoBot

- token: Authory
  operator: authory
  category: archive
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Authory/1.0; +https://authory.com/)

- token: bne.es_bot
  operator: bne
  category: archive
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; bne.es_bot; https://www.bne.es/es/colecciones/archivo-web-espanola/aviso-webmasters) Firefox/129.0.1

- token: bnf.fr_bot
  operator: bnf
  category: archive
  robotsTokens: []
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; bnf.fr_bot; +http://bibnum.bnf.fr/robot/bnf.html)

- token: bl.uk_lddc_bot
  operator: britishlibrary
  category: archive
  matchesInLinks: false
  source: crawler-user-agents
  sample: bl.uk_lddc_bot/3.4.0-20220727 (+https://www.bl.uk/legal-deposit-web-archiving)

- token: bl.uk_ldfc_bot
  operator: britishlibrary
  category: archive
  matchesInLinks: false
  source: crawler-user-agents
  sample: bl.uk_ldfc_bot/3.4.0-20220727 (+https://www.bl.uk/legal-deposit/web-archiving)

- token: CloudFlare-AlwaysOnline
  operator: cloudflare
  category: archive
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; CloudFlare-AlwaysOnline/1.0; +http://www.cloudflare.com/always-online) AppleWebKit/534.34

- token: kb.dk_bot
  operator: kbdk
  category: archive
  matchesInLinks: false
  source: crawler-user-agents
  sample: kb.dk_bot

- token: LAC_IAHarvester
  operator: lac
  category: archive
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; LAC_IAHarvester/3.3.0; +https://library-archives.canada.ca/eng/services/government-canada/web-social-media-preservation-program/Pages/web-archive.aspx)

- token: LinkArchiver
  operator: linkarchiver
  category: archive
  source: crawler-user-agents
  sample: "@LinkArchiver twitter bot"

- token: MirrorWebCrawler
  operator: mirrorweb
  category: archive
  source: crawler-user-agents
  sample: MirrorWebCrawler

- token: NLUX_IAHarvester
  operator: nlux
  category: archive
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; NLUX_IAHarvester/3.4.0; +http://crawl.bnl.lu/)

- token: SmarshBot
  operator: smarsh
  category: archive
  source: crawler-user-agents
  sample: SmarshBot/1.0

- token: XY-Archive-Compliance
  operator: xyarchivecompliance
  category: archive
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; XY-Archive-Compliance-Crawler; +https://archive.xyplanningnetwork.com/)

- token: Aboundex
  operator: aboundex
  category: other
  source: crawler-user-agents
  sample: Aboundex/0.2 (http://www.aboundex.com/crawler/)

- token: Acunetix
  operator: acunetix
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 6.1; WOW64) acunetix-product/wvs (Acunetix Web Vulnerability Scanner - Free Edition)

- token: AgentTimes
  operator: agenttimes
  category: other
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; AgentTimes/1.0)

- token: Algolia Crawler
  operator: algolia
  category: other
  source: crawler-user-agents
  sample: Algolia Crawler

- token: AliyunSecBot
  operator: alibaba
  category: other
  source: crawler-user-agents
  sample: AliyunSecBot/Aliyun AliyunSecBot@service.alibaba.com

- token: AmazonProductDiscovery
  operator: amazon
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Linux x86_64; rv:38.0) Gecko/20100101 Firefox/38.0 (compatible; AmazonProductDiscovery/1.0; https://vendorcentral.amazon.com/support/amazonproductbot)

- token: AmazonSellerInitiatedListing
  operator: amazon
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36 (compatible; AmazonSellerInitiatedListing/1.0; https://vendorcentral.amazon.com/support/amazonproductbot)

- token: AASA-Bot
  operator: apple
  category: other
  source: crawler-user-agents
  sample: AASA-Bot/1.0.0

- token: AwarioBot
  operator: awario
  category: other
  source: secondary
  sample: Mozilla/5.0 (compatible; AwarioBot/1.0; +https://awario.com/bots.html)

- token: AwarioSmartBot
  operator: awario
  category: other
  source: crawler-user-agents
  sample: AwarioSmartBot/1.0 (+https://awario.com/bots.html; bots@awario.com)

- token: AwarioRssBot
  operator: awario
  category: other
  source: crawler-user-agents
  sample: AwarioRssBot/1.0 (+https://awario.com/bots.html; bots@awario.com)

- token: AwarioRendererBot
  operator: awario
  category: other
  source: crawler-user-agents
  sample: AwarioRendererBot/1.0 (+https://awario.com/bots.html; bots@awario.com)

- token: binlar
  operator: binlar
  category: other
  source: crawler-user-agents
  sample: binlar_2.6.3 binlar2.6.3@unspecified.mail

- token: BitSightBot
  operator: bitsight
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; BitSightBot/1.0)

- token: BLP_bbot
  operator: bloomberg
  category: other
  source: crawler-user-agents
  sample: BLP_bbot/0.1

- token: magpie-crawler
  operator: brandwatch
  category: other
  source: crawler-user-agents
  sample: magpie-crawler/1.1 (U; Linux amd64; en-GB; +http://www.brandwatch.net)

- token: BUbiNG
  operator: bubing
  category: other
  source: crawler-user-agents
  sample: BUbiNG (+http://law.di.unimi.it/BUbiNG.html)

- token: BuddyBot
  operator: buddy
  category: other
  source: ai.robots.txt
  sample: BuddyBot

- token: BW/1
  operator: builtwith
  category: other
  name: BW
  robotsTokens: [BW, "*"]
  source: crawler-user-agents
  sample: BW/1.1; bit.ly/3eZNDnO

- token: CapterraBot
  operator: capterra
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; CapterraBot/1.0; +https://www.capterra.com)

- token: CensysInspect
  operator: censys
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; CensysInspect/1.1; +https://about.censys.io/)

- token: channable
  operator: channable
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; channable; +https://www.channable.com/)

- token: CheckMarkNetwork
  operator: checkmarknetwork
  category: other
  source: crawler-user-agents
  sample: CheckMarkNetwork/1.0 (+http://www.checkmarknetwork.com/spider.html)

- token: Cincraw
  operator: cincraw
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Cincraw/1.0; +http://cincrawdata.net/bot/)

- token: CISPA Webcrawler
  operator: cispa
  category: other
  source: crawler-user-agents
  sample: CISPA Webcrawler (https://vuln-notify-checker.cispa.saarland)

- token: CloudflareRadarURLScanner
  operator: cloudflare
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; CloudflareRadarURLScanner; +https://radar.cloudflare.com/)

- token: Cloudflare-Radar-Scanner
  operator: cloudflare
  category: other
  source: crawler-user-agents
  sample: Cloudflare-Radar-Scanner

- token: Cloudflare-SSLDetector
  operator: cloudflare
  category: other
  source: crawler-user-agents
  sample: Cloudflare-SSLDetector

- token: CMSChecker
  operator: cmschecker
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; CMSChecker/1.0; +https://cmschecker.net)

- token: Cookiebot
  operator: cookie
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 10.0; WOW64) AppleWebKit/537.36 (KHTML, like Gecko; compatible; Cookiebot/1.0; +http://cookiebot.com/) Chrome/97.0.4692.71 Safari/537.36

- token: CookieHubScan
  operator: cookiehub
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36 CookieHubScan/3.0

- token: CookieHubVerify
  operator: cookiehub
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36 CookieHubVerify/3.0

- token: CookieYesbot
  operator: cookieyes
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko; CookieYesbot/1.0; +http://www.cookieyes.com/documentation/cookieyesbot) Chrome/131.0.6778.0 Safari/537.36

- token: Coveobot
  operator: coveo
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko) (compatible; Coveobot/2.0;+http://www.coveo.com/bot.html)

- token: CragCrawler
  operator: crag
  category: other
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; CragCrawler/1.0)

- token: Crawlspace
  operator: crawlspace
  category: other
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; Crawlspace/1.0)

- token: CyberPatrol
  operator: cyberpatrol
  category: other
  source: crawler-user-agents
  sample: CyberPatrol SiteCat Webbot (http://www.cyberpatrol.com/cyberpatrolcrawler.asp)

- token: Datafeedwatch
  operator: datafeedwatch
  category: other
  source: crawler-user-agents
  sample: Datafeedwatch/2.1.x

- token: Datanyze
  operator: datanyze
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Datanyze; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/65.0.3325.181 Safari/537.36

- token: Datenbank Crawler
  operator: datenbank
  category: other
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; Datenbank Crawler/1.0)

- token: Detectify
  operator: detectify
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Detectify) +https://detectify.com/bot/

- token: DnBCrawler
  operator: dnb
  category: other
  source: crawler-user-agents
  sample: DnBCrawler-Analytics

- token: DnyzBot
  operator: dnyz
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; DnyzBot/1.0)

- token: Domains Project
  operator: domainsproject
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Domains Project/1.0.3; +https://github.com/tb0hdan/domains)

- token: SurveyBot
  operator: domaintools
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows; U; Windows NT 5.1; en; rv:1.9.0.13) Gecko/2009073022 Firefox/3.5.2 (.NET CLR 3.5.30729) SurveyBot/2.3 (DomainTools)

- token: Dow Jones Searchbot
  operator: dowjones
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Dow Jones Searchbot)

- token: Dratabot
  operator: drata
  category: other
  source: crawler-user-agents
  sample: Dratabot (+https://dratabot.com)

- token: InternetMeasurement
  operator: driftnet
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; InternetMeasurement/1.0; +https://internet-measurement.com/)

- token: Echobot Bot
  operator: echobot
  category: other
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; Echobot Bot/1.0)

- token: EchoboxBot
  operator: echobox
  category: other
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; EchoboxBot/1.0; hash/w4mwnpbXf3MFAbxOkJRw; +http://www.echobox.com)

- token: Swiftbot
  operator: elastic
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Swiftbot/1.0; UID/649dce5512ab734096a50277; +http://swiftype.com/swiftbot)

- token: FediDB
  operator: fedidb
  category: other
  source: crawler-user-agents
  sample: FediDB/0.5.0; +https://fedidb.org/crawler.html

- token: fidget-spinner-bot
  operator: fidgetspinner
  category: other
  source: crawler-user-agents
  sample: fidget-spinner-bot

- token: Flyriverbot
  operator: flyriver
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/91.0.4472.124 Safari/537.36 Flyriverbot/1.1 (+https://www.flyriver.com/; AI Content Source Check)

- token: Foregenix
  operator: foregenix
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko, Foregenix) Chrome/91.0.4472.77 Safari/537.36

- token: FullStoryBot
  operator: fullstory
  category: other
  source: crawler-user-agents
  sample: FullStoryBot/1.0

- token: Funnelback
  operator: funnelback
  category: other
  source: crawler-user-agents
  sample: Funnelback

- token: Genieo
  operator: genieo
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Genieo/1.0 http://www.genieo.com/webfilter.html)

- token: GnowitNewsbot
  operator: gnowitnews
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Ubuntu; Linux x86_64; rv:49.0) Gecko/20100101 Firefox/49.0 / GnowitNewsbot / Contact information at http://www.gnowit.com

- token: GoogleAssociationService
  operator: google
  category: other
  source: crawler-user-agents
  sample: GoogleAssociationService/

- token: google-xrawler
  operator: google
  category: other
  source: crawler-user-agents
  sample: google-xrawler

- token: Hardenize
  operator: hardenize
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_14_6) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/90.0.4430.212 Safari/537.36 Hardenize

- token: ev-crawler
  operator: headline
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; ev-crawler/1.0; +https://headline.com/legal/crawler)

- token: evc-batch
  operator: headline
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; evc-batch/2.0)

- token: hstspreload-bot
  operator: hstspreload
  category: other
  source: crawler-user-agents
  sample: hstspreload-bot

- token: HubSpot Crawler
  operator: hubspot
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; HubSpot Crawler; web-crawlers@hubspot.com)

- token: IRLbot
  operator: irlbot
  category: other
  source: crawler-user-agents
  sample: IRLbot/3.0 (compatible; MSIE 6.0; http://irl.cs.tamu.edu/crawler)

- token: iubenda-radar
  operator: iubenda
  category: other
  source: crawler-user-agents
  sample: iubenda-radar/2.25.2

- token: Jugendschutzprogramm-Crawler
  operator: jugendschutzprogramm
  category: other
  source: crawler-user-agents
  sample: "Jugendschutzprogramm-Crawler; Info: http://www.jugendschutzprogramm.de"

- token: Keydrop
  operator: keydrop
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0; Keydrop.io/1.0(onlyscans.com/about);

- token: KomodiaBot
  operator: komodia
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 6.1; Win64; x64; +http://www.komodia.com/newwiki/index.php/URL_server_crawler) KomodiaBot/1.0

- token: KunatoCrawler
  operator: kunato
  category: other
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; KunatoCrawler/1.0; +http://kunato.ai/bot.html)

- token: l9scan
  operator: leakix
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (l9scan/2.0; +https://github.com/LeakIX/l9scan)

- token: l9explore
  operator: leakix
  category: other
  source: crawler-user-agents
  sample: l9explore/1.2.2

- token: LCC
  operator: leipzig
  category: other
  source: ai.robots.txt
  sample: LCC (+http://corpora.informatik.uni-leipzig.de/crawler_faq.html)

- token: findlinks
  operator: leipzig
  category: other
  source: crawler-user-agents
  sample: findlinks/1.0 (+http://wortschatz.uni-leipzig.de/findlinks/)

- token: LightspeedSystemsCrawler
  operator: lightspeed
  category: other
  source: crawler-user-agents
  sample: LightspeedSystemsCrawler Mozilla/5.0 (Windows; U; MSIE 9.0; Windows NT 9.0; en-US

- token: ltx71
  operator: ltx71
  category: other
  source: crawler-user-agents
  sample: ltx71 - (http://ltx71.com/)

- token: MaCoCu
  operator: macocu
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; MaCoCu; +https://www.clarin.si/info/macocu-massive-collection-and-curation-of-monolingual-and-bilingual-data/)

- token: masscan
  operator: masscan
  category: other
  source: crawler-user-agents
  sample: masscan/1.0 (https://github.com/robertdavidgraham/masscan)

- token: MedialogiaBot
  operator: medialogia
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; MedialogiaBot; +http://home.prod.mlg.ru/bots.txt)

- token: Mediatoolkitbot
  operator: mediatoolkit
  category: other
  source: crawler-user-agents
  sample: Mediatoolkitbot (complaints@mediatoolkit.com)

- token: MeltwaterNews
  operator: meltwater
  category: other
  source: crawler-user-agents
  sample: MeltwaterNews www.meltwater.com

- token: YaK/1
  operator: meltwater
  category: other
  name: YaK
  robotsTokens: [YaK, "*"]
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; YaK/1.0; http://linkfluence.com/; bot@linkfluence.com)

- token: MergadoBot
  operator: mergado
  category: other
  source: crawler-user-agents
  sample: MergadoBot (+http://mergado.cz)

- token: MetaJobBot
  operator: metajob
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; MetaJobBot; http://www.metajob.de/crawler)

- token: mindUpBot
  operator: mindup
  category: other
  source: crawler-user-agents
  sample: mindUpBot (datenbutler.de)

- token: MixrankBot
  operator: mixrank
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; MixrankBot; crawler@mixrank.com)

- token: ModatScanner
  operator: modatscanner
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; ModatScanner/1.2; +https://modat.io/)

- token: MuckRack
  operator: muckrack
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; MuckRack/1.0; +http://muckrack.com)

- token: NetcraftSurveyAgent
  operator: netcraft
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; NetcraftSurveyAgent/1.0; +info@netcraft.com)

- token: Netcraft SSL Server Survey
  operator: netcraft
  category: other
  source: crawler-user-agents
  sample: Mozilla/4.0 (compatible; MSIE 6.0; Windows NT 5.1; Netcraft SSL Server Survey - contact info@netcraft.com)

- token: Netcraft Web Server Survey
  operator: netcraft
  category: other
  source: crawler-user-agents
  sample: Mozilla/4.0 (compatible; Netcraft Web Server Survey)

- token: netEstate NE Crawler
  operator: netestate
  category: other
  source: crawler-user-agents
  sample: netEstate NE Crawler (+http://www.sengine.info/)

- token: netEstate Imprint Crawler
  operator: netestate
  category: other
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; netEstate Imprint Crawler/1.0)

- token: NetSystemsResearch
  operator: netsystemsresearch
  category: other
  source: crawler-user-agents
  sample: NetSystemsResearch studies the availability of various services across the internet. Our website is netsystemsresearch.com

- token: newsai
  operator: newsai
  category: other
  source: ai.robots.txt
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 newsai/1.0 Safari/537.36

- token: Nicecrawler
  operator: nice
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Nicecrawler/1.1; +http://www.nicecrawler.com/) Chrome/90.0.4430.97 Safari/537.36

- token: Nikto
  operator: nikto
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.00 (Nikto/2.1.5) (Evasions:None) (Test:Port Check)

- token: Nimbostratus-Bot
  operator: nimbostratus
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Nimbostratus-Bot/v1.3.2; http://cloudsystemnetworks.com)

- token: Nmap Scripting Engine
  operator: nmap
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Nmap Scripting Engine; https://nmap.org/book/nse.html)

- token: GenomeCrawlerd
  operator: nokia
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; GenomeCrawlerd/1.0; +https://www.nokia.com/genomecrawler)

- token: OneTrust
  operator: onetrust
  category: other
  source: crawler-user-agents
  sample: OneTrust

- token: OpenVAS
  operator: openvas
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 [en] (X11, U; OpenVAS)

- token: Orbbot
  operator: orbbot
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Orbbot/1.1;)

- token: OWLer-W
  operator: ows
  category: other
  source: crawler-user-agents
  sample: OWLer-W (owler@ows.eu)

- token: Expanse, a Palo Alto
  operator: paloalto
  category: other
  name: Expanse
  robotsTokens: [Expanse, "*"]
  source: crawler-user-agents
  sample: "Expanse, a Palo Alto Networks company, searches across the global IPv4 space multiple times per day to identify customers&#39; presences on the Internet. If you would like to be excluded from our scans, please send IP addresses/domains to: scaninfo@paloaltonetworks.com"

- token: Pandalytics
  operator: pandalytics
  category: other
  source: crawler-user-agents
  sample: Pandalytics/1.0 (https://domainsbot.com/pandalytics/)

- token: PaperLiBot
  operator: paperli
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; PaperLiBot/2.1; http://support.paper.li/entries/20023257-what-is-paper-li)

- token: Paqlebot
  operator: paqle
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Paqlebot/2.0; +http://www.paqle.dk/about/paqlebot)

- token: PiplBot
  operator: pipl
  category: other
  source: crawler-user-agents
  sample: PiplBot (+http://www.pipl.com/bot/)

- token: PlagAwareBot
  operator: plagaware
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; PlagAwareBot/3.2; +https://www.plagaware.com/bot)

- token: ProbelySPDR
  operator: probelyspdr
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; +https://probely.com/sos) ProbelySPDR/0.1.0

- token: SSL Labs
  operator: qualys
  category: other
  source: crawler-user-agents
  sample: SSL Labs (https://www.ssllabs.com/about/assessment.html)

- token: wpbot
  operator: quantumcloud
  category: other
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; wpbot/1.1; +https://forms.gle/ajBaxygz9jSR8p8G9)

- token: QuillBot
  operator: quill
  category: other
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; QuillBot/1.0)

- token: RepoLookoutBot
  operator: repolookout
  category: other
  source: crawler-user-agents
  sample: RepoLookoutBot/v1.1.0-297-gcf436d3 (abuse reports to abuse@repo-lookout.org)

- token: AcademicBotRTU
  operator: rtu
  category: other
  source: crawler-user-agents
  sample: AcademicBotRTU (https://academicbot.rtu.lv; mailto:caps@rtu.lv)

- token: researchscan.comsys.rwth-aachen.de
  operator: rwth
  category: other
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 researchscan.comsys.rwth-aachen.de

- token: SafeDNSBot
  operator: safedns
  category: other
  source: crawler-user-agents
  sample: SafeDNSBot (https://www.safedns.com/searchbot)

- token: Sansec Security Monitor
  operator: sansec
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Sansec Security Monitor/1.0; +https://sansec.io/monitor)

- token: Scrunchbot
  operator: scrunch
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Scrunchbot/1.0; +https://scrunchai.com/bots)

- token: SecurityHeaders
  operator: securityheaders
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/108.0.0.0 Safari/537.36 SecurityHeaders

- token: SentiBot
  operator: senti
  category: other
  source: crawler-user-agents
  sample: SentiBot www.sentibot.eu (compatible with Googlebot)

- token: SerendeputyBot
  operator: serendeputy
  category: other
  source: crawler-user-agents
  sample: SerendeputyBot/0.8.6 (http://serendeputy.com/about/serendeputy-bot)

- token: SMTBot
  operator: similartech
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; SMTBot/1.0; +http://www.similartech.com/smtbot)

- token: SiteLock
  operator: sitelock
  category: other
  source: crawler-user-agents
  sample: SiteLock (AccMan Connector)/1.0

- token: SiteSearch360
  operator: sitesearch360
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; SiteSearch360/1.0; +https://sitesearch360.com/)

- token: SkroutzBot
  operator: skroutz
  category: other
  source: crawler-user-agents
  sample: SkroutzBot v1.0

- token: SpiderLing
  operator: spiderling
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; SpiderLing (a SPIDER for LINGustic research); +http://nlp.fi.muni.cz/projects/biwec/)

- token: Spinn3r
  operator: spinn3r
  category: other
  source: logs
  composedSample: Mozilla/5.0 (compatible; Spinn3r/1.0)

- token: sqlmap
  operator: sqlmap
  category: other
  source: crawler-user-agents
  sample: sqlmap/1.7.8#stable (https://sqlmap.org)

- token: Sysomos
  operator: sysomos
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Sysomos/1.0; +http://www.sysomos.com/; Sysomos)

- token: t3versionsBot
  operator: t3versions
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; t3versionsBot/1.0; +https://www.t3versions.com/bot)

- token: Nessus
  operator: tenable
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Nessus; http://www.nessus.org)

- token: bitdiscovery
  operator: tenable
  category: other
  source: crawler-user-agents
  sample: bitdiscovery

- token: thesis-research-bot
  operator: thesisresearch
  category: other
  source: crawler-user-agents
  sample: thesis-research-bot

- token: Thinkbot
  operator: think
  category: other
  robotsTokens: []
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; Thinkbot/0.5.8; +In_the_test_phase,_if_the_Thinkbot_brings_you_trouble,_please_block_its_IP_address._Thank_you.)

- token: TombaPublicWebCrawler
  operator: tomba
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; TombaPublicWebCrawler/1.0; +https://tombascraper.com)

- token: TrendsmapResolver
  operator: trendsmapresolver
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; TrendsmapResolver/0.1)

- token: TurnitinBot
  operator: turnitin
  category: other
  source: crawler-user-agents
  sample: TurnitinBot (https://turnitin.com/robot/crawlerinfo.html)

- token: Twingly
  operator: twingly
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Twingly Recon; twingly.com)

- token: um-LN
  operator: ubermetrics
  category: other
  source: crawler-user-agents
  sample: "Mozilla/5.0 (compatible; um-LN/1.0; mailto: techinfo@ubermetrics-technologies.com)"

- token: um-FC
  operator: ubermetrics
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; um-FC/1.0; https://www.ubermetrics-technologies.com/; Windows NT 6.1; WOW64; rv:125.0) Gecko/20100101 Firefox/125.1

- token: um-IC
  operator: ubermetrics
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; um-IC/1.0; https://www.ubermetrics-technologies.com/; Windows NT 6.1; WOW64; rv:125.0) Gecko/20100101 Firefox/125.1

- token: UT-Dorkbot
  operator: utdork
  category: other
  source: crawler-user-agents
  sample: UT-Dorkbot/1.0

- token: vebidoobot
  operator: vebidoo
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; vebidoobot/1.0; +https://blog.vebidoo.de/vebidoobot/

- token: ips-agent
  operator: verisign
  category: other
  source: crawler-user-agents
  sample: BlackBerry9000/4.6.0.167 Profile/MIDP-2.0 Configuration/CLDC-1.1 VendorID/102 ips-agent

- token: watchTowr
  operator: watchtowr
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (watchTowr; Windows NT 10.0; Win64; x64; rv:84.0) Gecko/20100101 Firefox/84.0

- token: WebDataStats
  operator: webdatastats
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; WebDataStats/1.0 ; +https://webdatastats.com/policy.html)

- token: webprosbot
  operator: webpros
  category: other
  source: crawler-user-agents
  sample: webprosbot/2.0 (+mailto:abuse-6337@webpros.com)

- token: WARDBot
  operator: webspark
  category: other
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; WARDBot/1.0; http://ward.ai/robot)

- token: WellKnownBot
  operator: wellknown
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; WellKnownBot/0.1; +https://well-known.dev/about/#bot)

- token: WhatWeb
  operator: whatweb
  category: other
  source: crawler-user-agents
  sample: WhatWeb/0.5.5

- token: WPScan
  operator: wpscan
  category: other
  source: crawler-user-agents
  sample: WPScan v3.8.22 (https://wpscan.com/wordpress-security-scanner)

- token: YextBot
  operator: yext
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) HeadlessChrome/87.0.4280.88 YextBot/Java Safari/537.36

- token: zgrab
  operator: zgrab
  category: other
  source: crawler-user-agents
  sample: Mozilla/5.0 zgrab/0.x

- token: ZmEu
  operator: zmeu
  category: other
  source: crawler-user-agents
  sample: ZmEu

- token: ZoominfoBot
  operator: zoominfo
  category: other
  source: crawler-user-agents
  sample: ZoominfoBot (zoominfobot at zoominfo dot com)
