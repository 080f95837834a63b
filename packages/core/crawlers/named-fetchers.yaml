# Previews, feed readers and monitors, with no method.

- token: AlertSite
  operator: alertsite
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; AlertSite; +https://www.alertsite.com/)

- token: jetmon
  operator: automattic
  category: monitor
  source: crawler-user-agents
  sample: jetmon/1.0 (Jetpack Site Uptime Monitor by WordPress.com)

- token: Baidu-YunGuanCe
  operator: baidu
  category: monitor
  source: crawler-user-agents
  sample: Baidu-YunGuanCe-Bot(ce.baidu.com)

- token: BetterUptimeBot
  operator: betterstack
  category: monitor
  source: crawler-user-agents
  sample: BetterUptimeBot

- token: BinaryCanary
  operator: binarycanary
  category: monitor
  source: crawler-user-agents
  sample: BinaryCanary/1.0 (+https://www.binarycanary.com)

- token: Catchpoint
  operator: catchpoint
  category: monitor
  source: crawler-user-agents
  sample: Catchpoint

- token: CheckHost
  operator: checkhost
  category: monitor
  source: crawler-user-agents
  sample: CheckHost (https://check-host.net/)

# Its customers' scripts run on the same addresses, so it has no method. The same holds for Datadog and New Relic.
- token: Checkly
  operator: checkly
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/134.0.6998.35 Safari/537.36 (Checkly, https://www.checklyhq.com)

- token: Cloudflare-Healthchecks
  operator: cloudflare
  category: monitor
  source: crawler-user-agents
  sample: "Mozilla/5.0 (compatible; Cloudflare-Healthchecks/1.0; +https://www.cloudflare.com/; healthcheck-id: AAAAAAAAAAAAAAAA)"

- token: Cloudflare-Traffic-Manager
  operator: cloudflare
  category: monitor
  source: crawler-user-agents
  sample: "Mozilla/5.0 (compatible; Cloudflare-Traffic-Manager/1.0; +https://www.cloudflare.com/traffic-manager/; pool-id: AAAAAAAAAAAAAAAA)"

- token: DatadogSynthetics
  operator: datadog
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/138.0.7204.168 Safari/537.36 DatadogSynthetics

- token: Datadog Agent
  operator: datadog
  category: monitor
  source: crawler-user-agents
  sample: Datadog Agent/7.69.2

- token: Dotcom-Monitor
  operator: dotcommonitor
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 10.0; WOW64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/83.0.4103.97 Safari/537.36 (Dotcom-Monitor)

- token: downnotifier.com
  operator: downnotifier
  category: monitor
  matchesInLinks: false
  source: crawler-user-agents
  sample: downnotifier.com monitoring

- token: DowntimeDetector
  operator: downtimedetector
  category: monitor
  source: crawler-user-agents
  sample: DowntimeDetector/4.0 (+https://downforeveryoneorjustme.com)

- token: Dubbotbot
  operator: dubbot
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Dubbotbot/0.2; +http://dubbot.com)

- token: RuxitSynthetic
  operator: dynatrace
  category: monitor
  source: crawler-user-agents
  sample: RuxitSynthetic/1.0

- token: easyDNS Monitoring
  operator: easydns
  category: monitor
  source: crawler-user-agents
  sample: easyDNS Monitoring ( http://easyurl.net/monitoring )

- token: elmahio-uptimebot
  operator: elmah
  category: monitor
  source: crawler-user-agents
  sample: elmahio-uptimebot/2.0

- token: elmah.io Uptime Monitoring
  operator: elmah
  category: monitor
  matchesInLinks: false
  source: crawler-user-agents
  sample: elmah.io Uptime Monitoring

- token: EvoUptimeBot
  operator: evouptime
  category: monitor
  source: crawler-user-agents
  sample: EvoUptimeBot/1.0

- token: FreeWebMonitoring SiteChecker
  operator: freewebmonitoring
  category: monitor
  source: crawler-user-agents
  sample: FreeWebMonitoring SiteChecker/0.2 (+https://www.freewebmonitoring.com/bot.html)

- token: FreshpingBot
  operator: freshworks
  category: monitor
  source: crawler-user-agents
  sample: FreshpingBot/1.0 (+https://freshping.io/)

- token: GoogleStackdriverMonitoring
  operator: google
  category: monitor
  source: crawler-user-agents
  sample: GoogleStackdriverMonitoring-UptimeChecks(https://cloud.google.com/monitoring)

- token: synthetic-monitoring-agent
  operator: grafana
  category: monitor
  source: crawler-user-agents
  sample: synthetic-monitoring-agent/v0.20.1-0-g66af84ad (linux amd64; 66af84ad6a8755895d4b69606281ca7354c1589a; 2024-02-12 16:50:07+00:00; +https://github.com/grafana/synthetic-monitoring-agent)

- token: HoneybadgerBot
  operator: honeybadger
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; HoneybadgerBot; +https://www.honeybadger.io/)

- token: Honeybadger Uptime Check
  operator: honeybadger
  category: monitor
  source: crawler-user-agents
  sample: Honeybadger Uptime Check

- token: HostTracker
  operator: hosttracker
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible;HostTracker/2.0;+http://www.host-tracker.com/)

- token: Hydrozen.io
  operator: hydrozen
  category: monitor
  matchesInLinks: false
  source: crawler-user-agents
  sample: Hydrozen.io/1.0

- token: internetVista monitor
  operator: internetvista
  category: monitor
  source: crawler-user-agents
  sample: internetVista monitor (Mozilla compatible)

- token: IsDownBot
  operator: isdown
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; IsDownBot/1.0;)

- token: LogicMonitor
  operator: logicmonitor
  category: monitor
  source: crawler-user-agents
  sample: LogicMonitor SiteMonitor/1.0

- token: AppInsights
  operator: microsoft
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; MSIE 9.0; Windows NT 6.1; Trident/5.0; AppInsights)

- token: Monibot
  operator: moni
  category: monitor
  source: crawler-user-agents
  sample: Monibot

- token: monitoring360bot
  operator: monitoring360
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; monitoring360bot/1.1; +https://app.360monitoring.com/bot.html)

- token: Monsidobot
  operator: monsido
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Monsidobot/2.2; +http://monsido.com/bot.html; info@monsido.com)

- token: MonSpark
  operator: monspark
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0+(compatible; MonSpark/1.0; http://www.monspark.com/)

- token: montastic-monitor
  operator: montastic
  category: monitor
  source: crawler-user-agents
  sample: montastic-monitor www.montastic.com

- token: MontasticMonitor
  operator: montastic
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; MontasticMonitor; +https://montastic.com/)

- token: MxToolbox
  operator: mxtoolbox
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0+(compatible; MxToolbox/Beta7; http://www.mxtoolbox.com/)

- token: check_http
  operator: nagios
  category: monitor
  source: crawler-user-agents
  sample: check_http/v2.2.1 (nagios-plugins 2.2.1)

- token: Netumo
  operator: netumo
  category: monitor
  source: crawler-user-agents
  sample: Netumo/0.2 (+https://www.netumo.app/)

- token: NewRelicSynthetics
  operator: newrelic
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/100.0.4896.60 Safari/537.36 NewRelicSynthetics/1.0

- token: NewRelicbot
  operator: newrelic
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; NewRelicbot/2.1; +http://www.newrelic.com)

- token: NIXStatsbot
  operator: nixstats
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; NIXStatsbot/1.1; +http://www.nixstats.com/bot.html)

- token: NodePing
  operator: nodeping
  category: monitor
  source: crawler-user-agents
  sample: NodePing

- token: OnlineOrNot.com_bot
  operator: onlineornot
  category: monitor
  matchesInLinks: false
  source: crawler-user-agents
  sample: OnlineOrNot.com_bot_1.0_(https://onlineornot.com)

- token: PRTGCloudBot
  operator: paessler
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; PRTGCloudBot/1.0; +http://www.paessler.com/prtgcloudbot; for_[edf7e62f223b268942b7efa36b6be1e305fcdadb])

- token: PRTG Network Monitor
  operator: paessler
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; PRTG Network Monitor (www.paessler.com ); Windows)

- token: Panopta
  operator: panopta
  category: monitor
  source: crawler-user-agents
  sample: Panopta v1.1

- token: PingAdmin.Ru
  operator: pingadmin
  category: monitor
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; PingAdmin.Ru/1.2; +http://pingadmin.ru/free_test/)

- token: Blackbox Exporter
  operator: prometheus
  category: monitor
  source: crawler-user-agents
  sample: Blackbox Exporter/0.20.0-rc.0

- token: pulsetic.com
  operator: pulsetic
  category: monitor
  matchesInLinks: false
  source: crawler-user-agents
  sample: pulsetic.com (+https://pulsetic.com)

- token: Rackspace Monitoring
  operator: rackspace
  category: monitor
  source: crawler-user-agents
  sample: Rackspace Monitoring/1.1 (https://monitoring.api.rackspacecloud.com)

- token: Silktide
  operator: silktide
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/95.0.4638.69 Safari/537.36 Silktide

- token: Site24x7
  operator: site24x7
  category: monitor
  source: crawler-user-agents
  sample: Site24x7

- token: Siteimprove.com
  operator: siteimprove
  category: monitor
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; MSIE 10.0; Windows NT 6.1; Trident/6.0) LinkCheck by Siteimprove.com

- token: SiteUptime.com
  operator: siteuptime
  category: monitor
  matchesInLinks: false
  source: crawler-user-agents
  sample: SiteUptime.com

- token: ThousandEyes
  operator: thousandeyes
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_14_6) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/97.0.4692.71 Safari/537.36 (ThousandEyes Agent)

- token: Uptimebot
  operator: uptimecom
  category: monitor
  source: crawler-user-agents
  sample: Uptimebot.org - Free website monitoring

- token: Uptime-Kuma
  operator: uptimekuma
  category: monitor
  source: secondary
  sample: Uptime-Kuma/1.23.16

- token: Uptimia
  operator: uptimia
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Uptimia; www.uptimia.com)

- token: uptrends
  operator: uptrends
  category: monitor
  source: crawler-user-agents
  sample: uptrends

- token: WatchMouse
  operator: watchmouse
  category: monitor
  source: crawler-user-agents
  sample: WatchMouse (http://watchmouse.com/ ; HQ)

- token: websitepulse
  operator: websitepulse
  category: monitor
  source: crawler-user-agents
  sample: websitepulse checker/3.0 (compatible; MSIE 5.5; Netscape 4.75; Linux)

- token: WEDOS OnLine
  operator: wedos
  category: monitor
  source: crawler-user-agents
  sample: WEDOS OnLine monitoring; https://www.wedos.online/

- token: WormlyBot
  operator: wormly
  category: monitor
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; WormlyBot; +http://wormly.com)

- token: WPMUDEV Uptime Monitor
  operator: wpmudev
  category: monitor
  source: crawler-user-agents
  sample: WPMUDEV Uptime Monitor 5.0 (https://wpmudev.com)

- token: WPUmbrella
  operator: wpumbrella
  category: monitor
  source: crawler-user-agents
  sample: WPUmbrella

- token: Zabbix
  operator: zabbix
  category: monitor
  source: crawler-user-agents
  sample: Zabbix

- token: DingTalkBot-LinkService
  operator: alibaba
  category: preview
  source: crawler-user-agents
  sample: DingTalkBot-LinkService/1.0 (+https://open-doc.dingtalk.com/microapp/faquestions/ftpfeu)

- token: bitlybot
  operator: bitly
  category: preview
  source: crawler-user-agents
  sample: bitlybot/3.0 (+http://bit.ly/)

- token: BlueskyPreviewBot
  operator: bluesky
  category: preview
  source: crawler-user-agents
  sample: BlueskyPreviewBot/1.0

- token: BublupBot
  operator: bublup
  category: preview
  source: crawler-user-agents
  sample: BublupBot (+https://www.bublup.com/bublup-bot.html)

- token: BufferLinkPreviewBot
  operator: buffer
  category: preview
  source: crawler-user-agents
  sample: BufferLinkPreviewBot/1.0 (+https://scraper.buffer.com/about/bots/link-preview-bot)

- token: Chatwork LinkPreview
  operator: chatwork
  category: preview
  source: crawler-user-agents
  sample: Chatwork LinkPreview v1

- token: ClickUpLinkUnfurler
  operator: clickup
  category: preview
  source: crawler-user-agents
  sample: ClickUpLinkUnfurler/1.0 (+https://clickup.com)

- token: CodaBot
  operator: coda
  category: preview
  source: crawler-user-agents
  sample: CodaBot/1.0

- token: Discourse Forum Onebox
  operator: discourse
  category: preview
  source: crawler-user-agents
  sample: Discourse Forum Onebox v3.3.0.beta1-dev

- token: Embedly
  operator: embedly
  category: preview
  source: secondary
  sample: Embedly +support@embed.ly

- token: EvernoteRichLinkBot
  operator: evernote
  category: preview
  source: crawler-user-agents
  sample: EvernoteRichLinkBot/1.0 (+https://evernote.com)

- token: EveryoneSocialBot
  operator: everyonesocial
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; EveryoneSocialBot/1.0; support@everyonesocial.com http://everyonesocial.com/)

- token: Fedicabot
  operator: fedica
  category: preview
  source: crawler-user-agents
  sample: Fedicabot / FedicaApp

- token: FlipboardProxy
  operator: flipboard
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; FlipboardProxy/1.1; +http://flipboard.com/browserproxy)

- token: GroupMeBot
  operator: groupme
  category: preview
  source: crawler-user-agents
  sample: GroupMeBot/1.0

- token: Iframely/1
  operator: iframely
  category: preview
  name: Iframely
  robotsTokens: [Iframely, "*"]
  source: crawler-user-agents
  sample: Iframely/1.3.1 (+https://iframely.com/docs/about) Atlassian

- token: Daum-Preview
  operator: kakao
  category: preview
  source: secondary
  composedSample: Mozilla/5.0 (compatible; Daum-Preview/1.0)

- token: KeybaseBot
  operator: keybase
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; KeybaseBot; +https://keybase.io)

- token: LoomlyBot
  operator: loomly
  category: preview
  source: crawler-user-agents
  sample: LoomlyBot

- token: Mediumbot-MetaTagFetcher
  operator: medium
  category: preview
  source: crawler-user-agents
  sample: Mediumbot-MetaTagFetcher/0.3 (+https://medium.com/)

- token: Meta-ExternalHit
  operator: meta
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Meta-ExternalHit/1.1; +http://www.facebook.com/externalhit_uatext.php)

- token: MetaURI
  operator: metauri
  category: preview
  source: crawler-user-agents
  sample: MetaURI API/2.0 +metauri.com

- token: SkypeUriPreview
  operator: microsoft
  category: preview
  source: secondary
  sample: Mozilla/5.0 (Windows NT 6.1; WOW64) SkypeUriPreview Preview/0.5

- token: MissinglettrBot
  operator: missinglettr
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; MissinglettrBot/2.0; +http://missinglettr.com/bot/)

- token: SummalyBot
  operator: misskey
  category: preview
  source: crawler-user-agents
  sample: SummalyBot/5.1.0

- token: Blueno
  operator: naver
  category: preview
  source: secondary
  composedSample: Mozilla/5.0 (compatible; Blueno/1.0)

- token: OpenGraph.io
  operator: opengraphio
  category: preview
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; OpenGraph.io/1.1; +https://opengraph.io/ AppleWebKit/537.36 (KHTML, like Gecko) Chrome/51.0.2704.103 Safari/537.36

- token: Orlo-LinkPreview
  operator: orlo
  category: preview
  source: crawler-user-agents
  sample: Orlo-LinkPreview/1.0

- token: PagePeeker
  operator: pagepeeker
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 6.3; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/77.0.3865.120 Safari/537.36 (compatible; PagePeeker/3.0; +https://pagepeeker.com/robots/)

- token: Quora-Bot
  operator: quora
  category: preview
  source: crawler-user-agents
  sample: Quora-Bot/1.0 (http://www.quora.com)

- token: redditbot
  operator: reddit
  category: preview
  source: secondary
  sample: Mozilla/5.0 (compatible; redditbot/1.0; +http://www.reddit.com/feedback)

- token: Refindbot
  operator: refind
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko) Chrome/51.0.2704.103 Safari/537.36 (Refindbot/1.0)

- token: Slackbot-LinkExpanding
  operator: slack
  category: preview
  robotsTokens: []
  source: secondary
  sample: Slackbot-LinkExpanding (+https://api.slack.com/robots)

- token: Slack-ImgProxy
  operator: slack
  category: preview
  robotsTokens: []
  source: secondary
  sample: Slack-ImgProxy (+https://api.slack.com/robots)

- token: Snap URL Preview Service
  operator: snap
  category: preview
  source: secondary
  sample: Snap URL Preview Service; bot; snapchat; https://developers.snap.com/robots

- token: SnapURLPreview
  operator: snap
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; SnapURLPreview/1.0; +https://www.snapchat.com)

- token: startmebot
  operator: startme
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; startmebot/1.0; +https://start.me/bot)

- token: SurdotlyBot
  operator: surdotly
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; SurdotlyBot/1.0; +http://sur.ly/bot.html; Linux; Android 4; iPhone; CPU iPhone OS 6_0_1 like Mac OS X)

- token: TweetmemeBot
  operator: tweetmeme
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (TweetmemeBot/4.0; +http://datasift.com/bot.html) Gecko/20100101 Firefox/31.0

- token: Vercelbot
  operator: vercel
  category: preview
  source: crawler-user-agents
  sample: Vercelbot (+https://vercel.com)

- token: vkShare
  operator: vk
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; vkShare; +http://vk.com/dev/Share)

- token: VKRobot
  operator: vk
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; VKRobot/1.0)

- token: OdklBot
  operator: vk
  category: preview
  source: crawler-user-agents
  sample: OdklBot/1.0 (share@odnoklassniki.ru)

- token: Xing Bot
  operator: xing
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Ubuntu; Linux x86_64; rv:15.0) Xing Bot

- token: Yahoo Link Preview
  operator: yahoo
  category: preview
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Yahoo Link Preview; https://help.yahoo.com/kb/mail/yahoo-link-preview-SLN23615.html)

- token: BazQux
  operator: bazqux
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; BazQux/2.4; +https://bazqux.com/fetcher; 1 subscribers)

- token: Bloglines
  operator: bloglines
  category: user-triggered
  source: crawler-user-agents
  sample: Bloglines/3.1 (http://www.bloglines.com)

- token: Blogtrottr
  operator: blogtrottr
  category: user-triggered
  source: crawler-user-agents
  sample: Blogtrottr/2.0

- token: CommaFeed
  operator: commafeed
  category: user-triggered
  source: crawler-user-agents
  sample: CommaFeed/4.4.0 (https://github.com/Athou/commafeed)

- token: DareBoost
  operator: dareboost
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/62.0.3202.75 Safari/537.36 DareBoost

- token: Digg Feed Fetcher
  operator: digg
  category: user-triggered
  source: logs
  composedSample: Mozilla/5.0 (compatible; Digg Feed Fetcher/1.0)

- token: dlvr.it
  operator: dlvrit
  category: user-triggered
  matchesInLinks: false
  source: crawler-user-agents
  sample: dlvr.it/1.0 (+http://dlvr.it/fetcher)

- token: EasyBib AutoCite
  operator: easybib
  category: user-triggered
  source: crawler-user-agents
  sample: EasyBib AutoCite (http://autocite-info.citation-api.com/)

- token: fedoraplanet
  operator: fedora
  category: user-triggered
  source: crawler-user-agents
  sample: venus/fedoraplanet

- token: Feedbin
  operator: feedbin
  category: user-triggered
  notIn: CFNetwork|Android|iPhone
  source: crawler-user-agents
  sample: Feedbin feed-id:2005098 - 2 subscribers

- token: feeder.co
  operator: feeder
  category: user-triggered
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (feeder.co; Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/106.0.0.0 Safari/537.36

- token: FeedlyBot
  operator: feedly
  category: user-triggered
  source: crawler-user-agents
  sample: FeedlyBot/1.0 (http://feedly.com)

- token: Feedpresso Content Index Bot
  operator: feedpresso
  category: user-triggered
  source: crawler-user-agents
  sample: Feedpresso Content Index Bot

- token: Feedsearch Bot
  operator: feedsearch
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (Compatible; Feedsearch Bot; +https://feedearch.dev)

- token: Feedsearch-Crawler
  operator: feedsearch
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Feedsearch-Crawler; +https://pypi.org/project/feedsearch-crawler)

- token: Feedspot
  operator: feedspot
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Feedspot/1.0 (+https://www.feedspot.com/fs/fetcher; like FeedFetcher-Google)

- token: Feedwind
  operator: feedwind
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Feedwind/3.0; +http://feed.mikle.com/support/description/)

- token: FlipboardRSS
  operator: flipboard
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; FlipboardRSS/1.2; +http://flipboard.com/browserproxy)

- token: FreshRSS
  operator: freshrss
  category: user-triggered
  source: crawler-user-agents
  sample: FreshRSS/1.11.2 (Linux; https://freshrss.org) like Googlebot

- token: g2reader-bot
  operator: g2reader
  category: user-triggered
  source: crawler-user-agents
  sample: g2reader-bot/1.0 (+http://www.g2reader.com/)

- token: github-camo
  operator: github
  category: user-triggered
  source: crawler-user-agents
  sample: github-camo (c006e452)

- token: FeedBurner
  operator: google
  category: user-triggered
  source: crawler-user-agents
  sample: FeedBurner/1.0 (http://www.FeedBurner.com)

- token: Google-Firebase
  operator: google
  category: user-triggered
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; Google-Firebase/1.0)

- token: inoreader.com
  operator: inoreader
  category: user-triggered
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; inoreader.com; 1 subscribers)

- token: LiveJournal.com
  operator: livejournal
  category: user-triggered
  matchesInLinks: false
  source: logs
  composedSample: Mozilla/5.0 (compatible; LiveJournal.com/1.0)

- token: Miniflux
  operator: miniflux
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; Miniflux/2.0.x-dev; +https://miniflux.net)

- token: MonitoRSS
  operator: monitorss
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:89.0) Gecko/20100101 Firefox/89.0 MonitoRSS/1.0

- token: NAVER Blog Rssbot
  operator: naver
  category: user-triggered
  source: crawler-user-agents
  sample: NAVER Blog Rssbot

- token: Netvibes
  operator: netvibes
  category: user-triggered
  source: crawler-user-agents
  sample: Netvibes (crawler/bot; http://www.netvibes.com

- token: NewsBlur Feed Fetcher
  operator: newsblur
  category: user-triggered
  source: crawler-user-agents
  sample: NewsBlur Feed Fetcher - 1 subscriber - http://www.newsblur.com/site/0000000/webpage (Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/14.0.1 Safari/605.1.15)

- token: OpenRSS
  operator: openrss
  category: user-triggered
  source: crawler-user-agents
  sample: OpenRSS

- token: page2rss
  operator: page2rss
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible;  Page2RSS/0.7; +http://page2rss.com/)

- token: PocketParser
  operator: pocket
  category: user-triggered
  source: crawler-user-agents
  sample: PocketParser/2.0 (+https://getpocket.com/pocketparser_ua)

- token: PodchaserParser
  operator: podchaser
  category: user-triggered
  source: crawler-user-agents
  sample: PodchaserParser/2.0 (https://podchaser.com)

- token: PrintFriendly.com
  operator: printfriendly
  category: user-triggered
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (X11; Linux i586; rv:31.0) Gecko/20100101 Firefox/31.0 PrintFriendly.com

- token: Protopage
  operator: protopage
  category: user-triggered
  source: crawler-user-agents
  sample: Protopage/3.0 (http://www.protopage.com)

- token: rss2tg
  operator: rss2tg
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; rss2tg bot; +http://komar.in/en/rss2tg_crawler)

- token: RSSAPI
  operator: rssapi
  category: user-triggered
  source: crawler-user-agents
  sample: RSSAPI/2.0 (+https://rssapi.net/)

- token: RSSingBot
  operator: rssing
  category: user-triggered
  source: crawler-user-agents
  sample: RSSingBot (http://www.rssing.com)

- token: ScourRSSBot
  operator: scourrss
  category: user-triggered
  source: crawler-user-agents
  sample: ScourRSSBot/1.0 (+https://scour.ing/bot)

- token: Shortwave Image Fetcher
  operator: shortwave
  category: user-triggered
  source: crawler-user-agents
  sample: Shortwave Image Fetcher

- token: Superfeedr
  operator: superfeedr
  category: user-triggered
  source: crawler-user-agents
  sample: "Superfeedr bot/2.0 http://superfeedr.com - Make your feeds realtime: get in touch - feed-id:1162088860"

- token: theoldreader.com
  operator: theoldreader
  category: user-triggered
  matchesInLinks: false
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; theoldreader.com)

- token: Tiny Tiny RSS
  operator: ttrss
  category: user-triggered
  source: crawler-user-agents
  sample: Tiny Tiny RSS/1.15.3 (http://tt-rss.org/)

- token: Validator.nu
  operator: validatornu
  category: user-triggered
  matchesInLinks: false
  source: crawler-user-agents
  sample: Validator.nu/LV

- token: W3C_Validator
  operator: w3c
  category: user-triggered
  source: crawler-user-agents
  sample: W3C_Validator/1.3

- token: W3C-checklink
  operator: w3c
  category: user-triggered
  source: crawler-user-agents
  sample: W3C-checklink/2.90 libwww-perl/5.64

- token: W3C_CSS_Validator
  operator: w3c
  category: user-triggered
  source: crawler-user-agents
  sample: Jigsaw/2.3.0 W3C_CSS_Validator_JFouffa/2.0

- token: W3C_I18n-Checker
  operator: w3c
  category: user-triggered
  source: crawler-user-agents
  sample: W3C_I18n-Checker/1.0

- token: W3C_Unicorn
  operator: w3c
  category: user-triggered
  source: crawler-user-agents
  sample: W3C_Unicorn/1.0

- token: W3C-mobileOK
  operator: w3c
  category: user-triggered
  source: crawler-user-agents
  sample: W3C-mobileOK/DDC-1.0

- token: FeedValidator
  operator: w3c
  category: user-triggered
  source: crawler-user-agents
  sample: FeedValidator/1.3

- token: Citoid
  operator: wikimedia
  category: user-triggered
  source: crawler-user-agents
  sample: Citoid (Wikimedia tool; learn more at https://www.mediawiki.org/wiki/Citoid)

- token: ZoteroTranslationServer
  operator: wikimedia
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/110.0.0.0 Safari/537.36 ZoteroTranslationServer/WMF (mailto:noc@wikimedia.org)

- token: WireReaderBot
  operator: wirereader
  category: user-triggered
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; WireReaderBot/1.0; +https://wirereader.app)

- token: YahooMailProxy
  operator: yahoo
  category: user-triggered
  source: crawler-user-agents
  sample: YahooMailProxy; https://help.yahoo.com/kb/yahoo-mail-proxy-SLN28749.html

- token: YandoriRSSBot
  operator: yandorirss
  category: user-triggered
  source: crawler-user-agents
  sample: YandoriRSSBot/3.0 (Go)
