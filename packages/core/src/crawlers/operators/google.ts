import { type Crawler, operator, type Pool, type Row } from '../crawler.ts'
import { compileMasks, type HostTest } from '../host-masks.ts'

const LISTS = 'https://developers.google.com/static/crawling/ipranges/'
const DOCS = 'https://developers.google.com/crawling/docs/crawlers-fetchers/'

// Google's own steps also accept google.com and googleusercontent.com. Both are too wide: the first
// relays people under any user agent, and the second names every customer's machine. For the same
// reason App Engine, Apps Script and Cloud Tasks have no row, and their list has no pool.
const common: Pool = { list: `${LISTS}common-crawlers.json`, hosts: ['.googlebot.com'] }
const special: Pool = { list: `${LISTS}special-crawlers.json`, hosts: ['rate-limited-proxy-*.google.com'] }
const fetchers: Pool = { list: `${LISTS}user-triggered-fetchers-google.json`, hosts: ['google-proxy-*.google.com'] }
const agents: Pool = { list: `${LISTS}user-triggered-agents.json` }

/** Google also relays visitors from this pool, as Firebase Hosting does. */
export const RELAY_POOL: Pool = fetchers
export const isRelayHost: HostTest = compileMasks(fetchers.hosts ?? [])

const commonCrawlers: Omit<Row, 'pools'>[] = [
  { token: 'Googlebot', category: 'search', devices: true },
  { token: 'Googlebot-Image', category: 'search', robots: ['Googlebot-Image', 'Googlebot', '*'] },
  { token: 'Googlebot-Video', category: 'search', robots: ['Googlebot-Video', 'Googlebot', '*'] },
  {
    token: 'Google-InspectionTool',
    category: 'inspection',
    robots: ['Google-InspectionTool', 'Googlebot', '*'],
    devices: true,
  },
  { token: 'GoogleOther', category: 'other', devices: true },
  { token: 'GoogleOther-Image', category: 'other', robots: ['GoogleOther-Image', 'GoogleOther', '*'] },
  { token: 'GoogleOther-Video', category: 'other', robots: ['GoogleOther-Video', 'GoogleOther', '*'] },
  { token: 'Google-CloudVertexBot', category: 'other', robots: ['Google-CloudVertexBot', 'Googlebot', '*'] },
  { token: 'Googlebot-News', category: 'search', robots: ['Googlebot-News', 'Googlebot', '*'], controlOnly: true },
  { token: 'Google-Extended', category: 'ai-training', controlOnly: true },
]

const specialCases: Omit<Row, 'pools'>[] = [
  { token: 'Storebot-Google', category: 'search', devices: true },
  { token: 'AdsBot-Google', category: 'ads', robots: ['AdsBot-Google'] },
  { token: 'AdsBot-Google-Mobile', category: 'ads', robots: ['AdsBot-Google-Mobile'] },
  { token: 'Mediapartners-Google', category: 'ads', robots: ['Mediapartners-Google'], devices: true },
  { token: 'Google-Safety', category: 'other', robots: [] },
  { token: 'Google-analytics-postbacks', category: 'other', robots: [], inconclusive: true },
  { token: 'Google-Calendar-Importer', category: 'user-triggered', inconclusive: true },
  { token: 'GoogleDocs', category: 'user-triggered', inconclusive: true },
  { token: 'Google-Edu', category: 'other', robots: [], inconclusive: true },
  { token: 'pageburst', category: 'ads', robots: [], devices: true, inconclusive: true },
  { token: 'PlayStore-Google', category: 'other', robots: [], inconclusive: true },
  // Retired, yet still in logs.
  {
    token: 'AdsBot-Google-Mobile-Apps',
    category: 'ads',
    robots: ['AdsBot-Google-Mobile-Apps', 'AdsBot-Google'],
    inconclusive: true,
  },
  { token: 'DuplexWeb-Google', category: 'other', inconclusive: true },
  { token: 'Google Favicon', category: 'search', inconclusive: true },
  { token: 'googleweblight', category: 'user-triggered', inconclusive: true },
]

// Google names this list only for Feedfetcher, so the others may also come from other addresses.
const userTriggered: (Partial<Row> & Pick<Row, 'token'>)[] = [
  { token: 'FeedFetcher-Google', inconclusive: false },
  { token: 'APIs-Google' },
  { token: 'Google-CWS' },
  { token: 'Google-GeminiNotebook', category: 'ai-user', devices: true },
  { token: 'GoogleImageProxy' },
  { token: 'GoogleMessages', category: 'preview', robots: [] },
  { token: 'Google-Pinpoint' },
  { token: 'GoogleProducer' },
  { token: 'Google-Read-Aloud', devices: true },
  { token: 'Google-Site-Verification' },
  { token: 'Google Web Preview' },
  { token: 'Chrome-Lighthouse', devices: true },
  // Retired, yet still in logs.
  { token: 'Google-NotebookLM', category: 'ai-user' },
  { token: 'google-speakr' },
]

export const GOOGLE: Crawler[] = [
  ...operator(
    'google',
    `${DOCS}google-common-crawlers`,
    commonCrawlers.map((row) => ({ ...row, pools: [common] })),
  ),
  ...operator(
    'google',
    `${DOCS}google-special-case-crawlers`,
    specialCases.map((row) => ({ ...row, pools: [special, common] })),
  ),
  ...operator('google', `${DOCS}google-user-triggered-fetchers`, [
    ...userTriggered.map(
      (row): Row => ({ category: 'user-triggered', inconclusive: true, pools: [fetchers, special, common], ...row }),
    ),
    { token: 'Google-Agent', category: 'ai-user', pools: [agents], devices: true },
  ]),
]
