# Google's crawlers that can be verified.

# Google's own steps also accept google.com and googleusercontent.com. Both are too wide: the first relays people under
# any user agent, and the second names every customer's machine. For the same reason, App Engine, Apps Script and
# Cloud Tasks have no row.
- token: Googlebot
  operator: google
  category: search
  rangesUrl: &googlebot-lists https://developers.google.com/static/crawling/ipranges/common-crawlers.json
  hosts: &googlebot-hosts [.googlebot.com]
  devices: true
  docs: &googlebot-docs https://developers.google.com/crawling/docs/crawlers-fetchers/google-common-crawlers
  source: operator
  sample: Googlebot/2.1 (+http://www.google.com/bot.html)

- token: Googlebot-Image
  operator: google
  category: search
  rangesUrl: *googlebot-lists
  hosts: *googlebot-hosts
  robotsTokens: [Googlebot-Image, Googlebot, "*"]
  docs: *googlebot-docs
  source: operator
  sample: Googlebot-Image/1.0

- token: Googlebot-Video
  operator: google
  category: search
  rangesUrl: *googlebot-lists
  hosts: *googlebot-hosts
  robotsTokens: [Googlebot-Video, Googlebot, "*"]
  docs: *googlebot-docs
  source: operator
  sample: Googlebot-Video/1.0

- token: Google-InspectionTool
  operator: google
  category: inspection
  rangesUrl: *googlebot-lists
  hosts: *googlebot-hosts
  robotsTokens: [Google-InspectionTool, Googlebot, "*"]
  devices: true
  docs: *googlebot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; Google-InspectionTool/1.0)

- token: GoogleOther
  operator: google
  category: other
  rangesUrl: *googlebot-lists
  hosts: *googlebot-hosts
  devices: true
  docs: *googlebot-docs
  source: operator
  sample: GoogleOther

- token: GoogleOther-Image
  operator: google
  category: other
  rangesUrl: *googlebot-lists
  hosts: *googlebot-hosts
  robotsTokens: [GoogleOther-Image, GoogleOther, "*"]
  docs: *googlebot-docs
  source: operator
  composedSample: GoogleOther-Image/1.0 (+https://www.google.com/bot.html)

- token: GoogleOther-Video
  operator: google
  category: other
  rangesUrl: *googlebot-lists
  hosts: *googlebot-hosts
  robotsTokens: [GoogleOther-Video, GoogleOther, "*"]
  docs: *googlebot-docs
  source: operator
  composedSample: GoogleOther-Video/1.0 (+https://www.google.com/bot.html)

- token: Google-CloudVertexBot
  operator: google
  category: other
  rangesUrl: *googlebot-lists
  hosts: *googlebot-hosts
  robotsTokens: [Google-CloudVertexBot, Googlebot, "*"]
  docs: *googlebot-docs
  source: operator
  sample: Google-CloudVertexBot

- token: Googlebot-News
  operator: google
  category: search
  rangesUrl: *googlebot-lists
  hosts: *googlebot-hosts
  robotsTokens: [Googlebot-News, Googlebot, "*"]
  controlOnly: true
  docs: *googlebot-docs
  source: operator
  sample: Googlebot-News

- token: Google-Extended
  operator: google
  category: ai-training
  rangesUrl: *googlebot-lists
  hosts: *googlebot-hosts
  controlOnly: true
  docs: *googlebot-docs
  source: operator
  sample: Mozilla/5.0 (compatible; Google-Extended/1.0; +http://www.google.com/bot.html)

- token: Storebot-Google
  operator: google
  category: search
  rangesUrl:
    &storebot-google-lists [
      https://developers.google.com/static/crawling/ipranges/special-crawlers.json,
      https://developers.google.com/static/crawling/ipranges/common-crawlers.json,
    ]
  hosts: &storebot-google-hosts [rate-limited-proxy-*.google.com, .googlebot.com]
  devices: true
  docs: &storebot-google-docs https://developers.google.com/crawling/docs/crawlers-fetchers/google-special-case-crawlers
  source: operator
  sample: Mozilla/5.0 (X11; Linux x86_64; Storebot-Google/1.0) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/79.0.3945.88 Safari/537.36

- token: AdsBot-Google
  operator: google
  category: ads
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  robotsTokens: [AdsBot-Google]
  docs: *storebot-google-docs
  source: operator
  sample: AdsBot-Google (+http://www.google.com/adsbot.html)

- token: AdsBot-Google-Mobile
  operator: google
  category: ads
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  robotsTokens: [AdsBot-Google-Mobile]
  docs: *storebot-google-docs
  source: operator
  sample: Mozilla/5.0 (Linux; Android 5.0; SM-G920A) AppleWebKit (KHTML, like Gecko) Chrome Mobile Safari (compatible; AdsBot-Google-Mobile; +http://www.google.com/mobile/adsbot.html)

- token: Mediapartners-Google
  operator: google
  category: ads
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  robotsTokens: [Mediapartners-Google]
  devices: true
  docs: *storebot-google-docs
  source: operator
  sample: Mediapartners-Google

- token: Google-Safety
  operator: google
  category: other
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  robotsTokens: []
  docs: *storebot-google-docs
  source: operator
  sample: Google-Safety

- token: Google-analytics-postbacks
  operator: google
  category: other
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  robotsTokens: []
  inconclusive: true
  docs: *storebot-google-docs
  source: operator
  composedSample: Google-analytics-postbacks

- token: Google-Calendar-Importer
  operator: google
  category: user-triggered
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  inconclusive: true
  docs: *storebot-google-docs
  source: operator
  composedSample: Google-Calendar-Importer

- token: GoogleDocs
  operator: google
  category: user-triggered
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  inconclusive: true
  docs: *storebot-google-docs
  source: operator
  sample: Mozilla/5.0 (compatible; GoogleDocs; apps-spreadsheets; +http://docs.google.com)

- token: Google-Edu
  operator: google
  category: other
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  robotsTokens: []
  inconclusive: true
  docs: *storebot-google-docs
  source: operator
  composedSample: Google-Edu

- token: pageburst
  operator: google
  category: ads
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  robotsTokens: []
  devices: true
  inconclusive: true
  docs: *storebot-google-docs
  source: operator
  composedSample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; pageburst/1.0; +https://www.google.com/adsbot.html) Chrome/141.0.0.0 Safari/537.36

- token: PlayStore-Google
  operator: google
  category: other
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  robotsTokens: []
  inconclusive: true
  docs: *storebot-google-docs
  source: operator
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.6478.182 Safari/537.36 PlayStore-Google

# This and the next three are retired, yet still in logs.
- token: AdsBot-Google-Mobile-Apps
  operator: google
  category: ads
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  robotsTokens: [AdsBot-Google-Mobile-Apps, AdsBot-Google]
  inconclusive: true
  docs: *storebot-google-docs
  source: operator
  sample: AdsBot-Google-Mobile-Apps

- token: DuplexWeb-Google
  operator: google
  category: other
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  inconclusive: true
  docs: *storebot-google-docs
  source: operator
  composedSample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; DuplexWeb-Google/1.0; +https://www.google.com/adsbot.html) Chrome/141.0.0.0 Safari/537.36

- token: Google Favicon
  operator: google
  category: search
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  inconclusive: true
  docs: *storebot-google-docs
  source: operator
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/49.0.2623.75 Safari/537.36 Google Favicon

- token: googleweblight
  operator: google
  category: user-triggered
  rangesUrl: *storebot-google-lists
  hosts: *storebot-google-hosts
  inconclusive: true
  docs: *storebot-google-docs
  source: operator
  composedSample: Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; googleweblight/1.0; +https://www.google.com/adsbot.html) Chrome/141.0.0.0 Safari/537.36

# Google names the fetchers' list only for Feedfetcher, so the others may also come from other addresses.
- token: FeedFetcher-Google
  operator: google
  category: user-triggered
  rangesUrl:
    &feedfetcher-google-lists [
      https://developers.google.com/static/crawling/ipranges/user-triggered-fetchers-google.json,
      https://developers.google.com/static/crawling/ipranges/special-crawlers.json,
      https://developers.google.com/static/crawling/ipranges/common-crawlers.json,
    ]
  hosts: &feedfetcher-google-hosts [google-proxy-*.google.com, rate-limited-proxy-*.google.com, .googlebot.com]
  docs: &feedfetcher-google-docs https://developers.google.com/crawling/docs/crawlers-fetchers/google-user-triggered-fetchers
  source: operator
  sample: Feedfetcher-Google; (+http://www.google.com/feedfetcher.html; 1 subscribers; feed-id=728742641706423)

- token: APIs-Google
  operator: google
  category: user-triggered
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  sample: APIs-Google (+https://developers.google.com/webmasters/APIs-Google.html)

- token: Google-CWS
  operator: google
  category: user-triggered
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  composedSample: Mozilla/5.0 (compatible; Google-CWS/1.0; +https://www.google.com/feedfetcher.html)

- token: Google-GeminiNotebook
  operator: google
  category: ai-user
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  devices: true
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  composedSample: Mozilla/5.0 (compatible; Google-GeminiNotebook/1.0; +https://www.google.com/feedfetcher.html)

- token: GoogleImageProxy
  operator: google
  category: user-triggered
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  sample: Mozilla/5.0 (Windows NT 5.1; rv:11.0) Gecko Firefox/11.0 (via ggpht.com GoogleImageProxy)

- token: GoogleMessages
  operator: google
  category: preview
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  robotsTokens: []
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  composedSample: GoogleMessages

- token: Google-Pinpoint
  operator: google
  category: user-triggered
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  composedSample: Google-Pinpoint

- token: GoogleProducer
  operator: google
  category: user-triggered
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  sample: GoogleProducer; (+https://developers.google.com/search/docs/crawling-indexing/google-producer)

- token: Google-Read-Aloud
  operator: google
  category: user-triggered
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  devices: true
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/41.0.2272.118 Safari/537.36 (compatible; Google-Read-Aloud; +https://developers.google.com/search/docs/crawling-indexing/overview-google-crawlers)

- token: Google-Site-Verification
  operator: google
  category: user-triggered
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  sample: Mozilla/5.0 (compatible; Google-Site-Verification/1.0)

- token: Google Web Preview
  operator: google
  category: user-triggered
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  sample: Mozilla/5.0 (Linux; U; Android 2.3.4; generic) AppleWebKit/537.36 (KHTML, like Gecko; Google Web Preview) Version/4.0 Mobile Safari/537.36

- token: Chrome-Lighthouse
  operator: google
  category: user-triggered
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  devices: true
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36(KHTML, like Gecko) Chrome/69.0.3464.0 Safari/537.36 Chrome-Lighthouse

# This and the next are retired, yet still in logs.
- token: Google-NotebookLM
  operator: google
  category: ai-user
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  sample: Mozilla/5.0 (compatible; Google-NotebookLM; +https://notebooklm.google.com/)

- token: google-speakr
  operator: google
  category: user-triggered
  rangesUrl: *feedfetcher-google-lists
  hosts: *feedfetcher-google-hosts
  inconclusive: true
  docs: *feedfetcher-google-docs
  source: operator
  composedSample: google-speakr

- token: Google-Agent
  operator: google
  category: ai-user
  rangesUrl: https://developers.google.com/static/crawling/ipranges/user-triggered-agents.json
  devices: true
  docs: *feedfetcher-google-docs
  source: operator
  sample: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko; compatible; Google-Agent)
