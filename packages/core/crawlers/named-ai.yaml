# AI crawlers and assistants with no method.

- token: AddSearchBot
  operator: addsearch
  category: ai-search
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; AddSearchBot/0.9; +http://www.addsearch.com/bot; info@addsearch.com)

- token: bedrockbot
  operator: amazon
  category: ai-search
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; bedrockbot/1.0)

# A list of browsers holds the manual's own template, which no real request sends.
- token: amazon-kendra
  operator: amazon
  category: ai-search
  notIn: <AccountID>
  source: ai.robots.txt
  composedSample: amazon-kendra-customer-id-123456789012

- token: amazon-QBusiness
  operator: amazon
  category: ai-search
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; amazon-QBusiness/1.0)

- token: KendraBot
  operator: amazon
  category: ai-search
  source: crawler-user-agents
  sample: KendraBot

- token: Andibot
  operator: andi
  category: ai-search
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; Andibot/1.0)

- token: Aranet-SearchBot
  operator: aranet
  category: ai-search
  source: ai.robots.txt
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Aranet-SearchBot/1.0; +https://aranet.ai/bot) Chrome/131.0.0.0 Safari/537.36

- token: atlassian-bot
  operator: atlassian
  category: ai-search
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; atlassian-bot; +https://www.atlassian.com/)

- token: TerraCotta
  operator: ceramic
  category: ai-search
  source: ai.robots.txt
  sample: TerraCotta https://github.com/CeramicTeam/CeramicTerracotta

- token: Terra Cotta
  operator: ceramic
  category: ai-search
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; Terra Cotta/1.0)

- token: Channel3Bot
  operator: channel3
  category: ai-search
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; Channel3Bot/1.0; +https://trychannel3.com/channel3bot)

- token: Cloudflare-AutoRAG
  operator: cloudflare
  category: ai-search
  source: ai.robots.txt
  sample: Cloudflare-AutoRAG (https://developers.cloudflare.com/autorag; autorag@cloudflare.com)

- token: Anomura
  operator: direqt
  category: ai-search
  source: ai.robots.txt
  sample: Anomura/1.2 (+https://www.direqt.ai)

- token: ExaSearchBot
  operator: exa
  category: ai-search
  obeysOthers: true
  source: secondary
  composedSample: Mozilla/5.0 (compatible; ExaSearchBot/1.0)

- token: iaskspider
  operator: iask
  category: ai-search
  source: secondary
  sample: iaskspider/2.0

- token: iAskBot
  operator: iask
  category: ai-search
  source: ai.robots.txt
  sample: Mozilla/5.0 AppleWebKit/605.1.15 (KHTML, like Gecko; compatible; iAskBot/1.0; +https://iask.ai/) Chrome/120.0.6099.119 Safari/605.1.15

- token: KlaviyoAIBot
  operator: klaviyo
  category: ai-search
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; KlaviyoAIBot/1.0)

- token: LinerBot
  operator: liner
  category: ai-search
  source: ai.robots.txt
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; LinerBot/1.0; +https://docs.getliner.com/docs/linerbot)

- token: AIWebIndex
  operator: lyrenth
  category: ai-search
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; AIWebIndex/1.0)

- token: AzureAI-SearchBot
  operator: microsoft
  category: ai-search
  source: ai.robots.txt
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; AzureAI-SearchBot/1.0;

- token: PhindBot
  operator: phind
  category: ai-search
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; PhindBot; +https://www.phind.com/)

- token: QualifiedBot
  operator: qualified
  category: ai-search
  source: ai.robots.txt
  sample: QualifiedBot/1.0

- token: QueritBot
  operator: querit
  category: ai-search
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; QueritBot/1.0)

- token: Querit-SearchBot
  operator: querit
  category: ai-search
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; Querit-SearchBot/1.0)

- token: SofyaBot
  operator: sofya
  category: ai-search
  source: secondary
  composedSample: Mozilla/5.0 (compatible; SofyaBot/1.0)

- token: TavilyBot
  operator: tavily
  category: ai-search
  source: secondary
  sample: Mozilla/5.0 (compatible; TavilyBot; +https://tavily.com/)

- token: HenkBot
  operator: valyu
  category: ai-search
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; HenkBot/1.0; +https://valyu.ai/crawler)

- token: WRTNBot
  operator: wrtn
  category: ai-search
  source: ai.robots.txt
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; WRTNBot; +https://wrtn.ai/wrtnbot)

- token: ZanistaBot
  operator: zanista
  category: ai-search
  source: ai.robots.txt
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ZanistaBot/1.0; +https://zanista.ai/crawler-info) Chrome/W.X.Y.Z Safari/537.36

- token: AI2Bot
  operator: ai2
  category: ai-training
  source: secondary
  sample: AI2Bot

- token: Ai2Bot-Dolma
  operator: ai2
  category: ai-training
  source: secondary
  sample: Mozilla/5.0 (compatible) Ai2Bot-Dolma (+https://www.allenai.org/crawler)

- token: aiHitBot
  operator: aihit
  category: ai-training
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; aiHitBot/2.9; +https://www.aihitdata.com/about)

# Undocumented and perhaps retired, so these two do not get ClaudeBot's addresses.
- token: anthropic-ai
  operator: anthropic
  category: ai-training
  source: ai.robots.txt
  sample: anthropic-ai

- token: Claude-Web
  operator: anthropic
  category: ai-training
  source: ai.robots.txt
  sample: Claude-Web/1.0 (web crawler; +https://www.anthropic.com/; bots@anthropic.com)

# It fetches for customers, so it is not vouched for.
- token: Brightbot
  operator: brightdata
  category: ai-training
  source: ai.robots.txt
  sample: Brightbot 1.0

- token: Bytespider
  operator: bytedance
  category: ai-training
  source: secondary
  sample: Mozilla/5.0 (iPhone; CPU iPhone OS 11_0 like Mac OS X) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/40.0.3754.1902 Mobile Safari/537.36; Bytespider

- token: TikTokSpider
  operator: bytedance
  category: ai-training
  source: secondary
  sample: Mozilla/5.0 (Linux; Android 5.0) AppleWebKit/537.36 (KHTML, like Gecko) Mobile Safari/537.36 (compatible; TikTokSpider; ttspider-feedback@tiktok.com)

- token: imageSpider
  operator: bytedance
  category: ai-training
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; imageSpider; +https://www.bytedance.com/)

- token: cohere-training-data-crawler
  operator: cohere
  category: ai-training
  source: secondary
  sample: cohere-training-data-crawler (+crawler@cohere.ai)

- token: DeepSeekBot
  operator: deepseek
  category: ai-training
  source: secondary
  sample: Mozilla/5.0 (compatible; DeepSeekBot/1.0; +https://www.deepseek.com/bot)

- token: Diffbot
  operator: diffbot
  category: ai-training
  source: secondary
  sample: Mozilla/5.0 (Windows; U; Windows NT 5.1; en-US; rv:1.9.1.2) Gecko/20090729 Firefox/3.5.2 (.NET CLR 3.5.30729; Diffbot/0.1; +http://www.diffbot.com)

- token: ElevenlabsCrawler
  operator: elevenlabs
  category: ai-training
  source: secondary
  composedSample: Mozilla/5.0 (compatible; ElevenlabsCrawler/1.0)

- token: Factset_spyderbot
  operator: factset
  category: ai-training
  source: ai.robots.txt
  sample: Mozilla/5.0(windows NT 10.0; Win64; x64) AppleWebkit/537.36(KHTML, like Gecko)  Chrome/90.0.4430.72  Safari/537.36 factset_spyderbot

- token: FriendlyCrawler
  operator: friendly
  category: ai-training
  source: ai.robots.txt
  sample: Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/605.1.15 (KHTML, like Gecko; compatible; FriendlyCrawler/1.0) Chrome/120.0.6099.216 Safari/605.1.15

- token: PanguBot
  operator: huawei
  category: ai-training
  source: secondary
  sample: Mozilla/5.0 (compatible; PanguBot +https://www.pangutech.com)

- token: Iframely-Training
  operator: iframely
  category: ai-training
  source: secondary
  composedSample: Mozilla/5.0 (compatible; Iframely-Training/1.0)

- token: ImagesiftBot
  operator: imagesift
  category: ai-training
  source: secondary
  sample: Mozilla/5.0 (compatible; ImagesiftBot; +imagesift.com)

- token: img2dataset
  operator: img2dataset
  category: ai-training
  source: ai.robots.txt
  sample: Mozilla/5.0 (X11; Ubuntu; Linux x86_64; rv:72.0) Gecko/20100101 Firefox/72.0 (compatible; img2dataset; +https://github.com/rom1504/img2dataset)

- token: ISSCyberRiskCrawler
  operator: iss
  category: ai-training
  robotsTokens: []
  source: ai.robots.txt
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 13_0_1) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/107.0.0.0 Safari/537.36 ISSCyberRiskCrawler/1.1.4

- token: Kangaroo Bot
  operator: kangaroo
  category: ai-training
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; Kangaroo Bot/1.0; +http://www.kangaroo.com)

- token: KangarooBot
  operator: kangaroo
  category: ai-training
  source: crawler-user-agents
  sample: Mozilla/5.0 (compatible; KangarooBot/1.0; +https://kangaroobot.com)

- token: LAIONDownloader
  operator: laion
  category: ai-training
  robotsTokens: []
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; LAIONDownloader/1.0)

- token: laion-huggingface-processor
  operator: laion
  category: ai-training
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; laion-huggingface-processor; +https://laion.ai/)

- token: Linguee Bot
  operator: linguee
  category: ai-training
  robotsTokens: []
  source: ai.robots.txt
  sample: Linguee Bot (http://www.linguee.com/bot)

- token: MistralAI-Training
  operator: mistral
  category: ai-training
  source: secondary
  composedSample: Mozilla/5.0 (compatible; MistralAI-Training/1.0)

- token: MyCentralAIScraperBot
  operator: mycentralaiscraper
  category: ai-training
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; MyCentralAIScraperBot/1.0)

- token: NagetBot
  operator: naget
  category: ai-training
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; NagetBot/1.0)

- token: ICC-Crawler
  operator: nict
  category: ai-training
  source: ai.robots.txt
  sample: ICC-Crawler/2.0 (Mozilla-compatible; ; http://ucri.nict.go.jp/en/icccrawler.html)

- token: Panscient
  operator: panscient
  category: ai-training
  source: ai.robots.txt
  sample: panscient.com

- token: Poseidon Research Crawler
  operator: poseidon
  category: ai-training
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; Poseidon Research Crawler/1.0)

- token: Cotoyogi
  operator: rois
  category: ai-training
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; Cotoyogi/4.0; +https://ds.rois.ac.jp/center8/crawler/)

- token: SBIntuitionsBot
  operator: sbintuitions
  category: ai-training
  source: secondary
  sample: Mozilla/5.0 (compatible; SBIntuitionsBot/0.1; +https://www.sbintuitions.co.jp/bot/)

- token: Sidetrade indexer bot
  operator: sidetrade
  category: ai-training
  source: ai.robots.txt
  sample: Sidetrade indexer bot

- token: Spawning-AI
  operator: spawning
  category: ai-training
  source: crawler-user-agents
  sample: Spawning-AI

- token: Timpibot
  operator: timpi
  category: ai-training
  source: secondary
  sample: Timpibot/0.9 (+http://www.timpi.io)

- token: VelenPublicWebCrawler
  operator: velen
  category: ai-training
  source: ai.robots.txt
  sample: VelenPublicWebCrawler (velen.io)

- token: omgili
  operator: webz
  category: ai-training
  source: secondary
  sample: omgili/0.5 +http://omgili.com

- token: omgilibot
  operator: webz
  category: ai-training
  source: secondary
  composedSample: Mozilla/5.0 (compatible; omgilibot/1.0)

- token: Webzio-Extended
  operator: webz
  category: ai-training
  source: secondary
  sample: webzio-extended (+https://webz.io/bot.html)

- token: webzio
  operator: webz
  category: ai-training
  source: crawler-user-agents
  sample: webzio (+https://webz.io/bot.html)

- token: code-review-sourcing
  operator: xai
  category: ai-training
  source: secondary
  composedSample: Mozilla/5.0 (compatible; code-review-sourcing/1.0)

- token: ChatGLM-Spider
  operator: zhipu
  category: ai-training
  source: secondary
  sample: Mozilla/5.0 (compatible; ChatGLM-Spider/1.0; +https://chatglm.cn/)

- token: TongyiBot
  operator: alibaba
  category: ai-user
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; TongyiBot/1.0)

- token: NovaAct
  operator: amazon
  category: ai-user
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; Novaact/1.0; +https://www.novaact.com)

- token: AmazonBuyForMe
  operator: amazon
  category: ai-user
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; AmazonBuyForMe; +https://www.amazon.com/)

- token: Claude-Code
  operator: anthropic
  category: ai-user
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; Claude-Code/1.0)

- token: ApifyBot
  operator: apify
  category: ai-user
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; ApifyBot/1.0)

- token: ApifyWebsiteContentCrawler
  operator: apify
  category: ai-user
  source: ai.robots.txt
  sample: ApifyWebsiteContentCrawler/1.0 (+https://apify.com/apify/website-content-crawler)

- token: YiyanBot
  operator: baidu
  category: ai-user
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; YiyanBot/1.0)

- token: bigsur.ai
  operator: bigsur
  category: ai-user
  matchesInLinks: false
  source: ai.robots.txt
  sample: bigsur.ai

- token: Devin/1
  operator: cognition
  category: ai-user
  name: Devin
  source: ai.robots.txt
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/137.0.0.0 Safari/537.36; Devin/1.0; +https://devin.ai

- token: cohere-ai
  operator: cohere
  category: ai-user
  source: secondary
  sample: cohere-ai

- token: ElevenlabsBot
  operator: elevenlabs
  category: ai-user
  robotsTokens: [ElevenlabsBot, "*"]
  source: secondary
  composedSample: Mozilla/5.0 (compatible; ElevenlabsBot/1.0)

- token: FirecrawlAgent
  operator: firecrawl
  category: ai-user
  robotsTokens: [FirecrawlAgent, "*"]
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; FirecrawlAgent; +https://firecrawl.dev/)

- token: GeistHaus-PageFetcher
  operator: geisthaus
  category: ai-user
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; GeistHaus-PageFetcher/1.0)

# One directory gives .googleusercontent.com for it, which any cloud customer has.
- token: Gemini-Deep-Research
  operator: google
  category: ai-user
  source: ai.robots.txt
  sample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; Gemini-Deep-Research; +https://gemini.google/overview/deep-research/) Chrome/135.0.0.0 Safari/537.36

- token: GoogleAgent-Mariner
  operator: google
  category: ai-user
  source: ai.robots.txt
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko; compatible; GoogleAgent-Mariner) Chrome/142.0.7444.162 Safari/537.36

- token: GoogleAgent-URLContext
  operator: google
  category: ai-user
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; GoogleAgent-URLContext/1.0)

- token: Google-Gemini-CLI
  operator: google
  category: ai-user
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; Google-Gemini-CLI/1.0; +https://github.com/google-gemini/gemini-cli)

- token: kagi-fetcher
  operator: kagi
  category: ai-user
  source: ai.robots.txt
  sample: kagi-fetcher/1.0

- token: Keenable-User
  operator: keenable
  category: ai-user
  robotsTokens: [Keenable-User, "*"]
  source: secondary
  composedSample: Mozilla/5.0 (compatible; Keenable-User/1.0)

- token: AIWebIndex-Agent
  operator: lyrenth
  category: ai-user
  robotsTokens: [AIWebIndex-Agent, "*"]
  source: secondary
  composedSample: Mozilla/5.0 (compatible; AIWebIndex-Agent/1.0)

- token: Manus-User
  operator: manus
  category: ai-user
  source: secondary
  sample: Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/132.0.0.0 Safari/537.36; Manus-User/1.0

- token: Mozilla-Tabstack
  operator: mozilla
  category: ai-user
  robotsTokens: [Mozilla-Tabstack, "*"]
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; Mozilla-Tabstack/1.0)

- token: Shap-User
  operator: parallel
  category: ai-user
  source: secondary
  composedSample: Mozilla/5.0 (compatible; Shap-User/1.0)

- token: Poggio-Citations
  operator: poggio
  category: ai-user
  source: ai.robots.txt
  sample: Poggio-Citations 1.0 (+https://docs.poggio.io/api/robots)

- token: TwinAgent
  operator: twin
  category: ai-user
  source: ai.robots.txt
  sample: Mozilla/5.0 (compatible; TwinAgent; +https://www.twinagent.com/)

- token: UseAI
  operator: useai
  category: ai-user
  source: ai.robots.txt
  composedSample: Mozilla/5.0 (compatible; UseAI/1.0)
