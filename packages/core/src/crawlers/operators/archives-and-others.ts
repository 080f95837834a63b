import { type Crawler, listed, operator, type Pool, written } from '../crawler.ts'

const internetArchive: Pool[] = [
  { hosts: ['.archive.org'] },
  ...written('207.241.224.0/20 208.70.24.0/21 2620:0:9c0::/48'),
]

export const ARCHIVES_AND_OTHERS: Crawler[] = [
  ...operator('internetarchive', 'https://archive.org/details/archive.org_bot', [
    { token: 'archive.org_bot', category: 'archive', pools: internetArchive, inconclusive: true },
    {
      token: 'special_archiver',
      category: 'archive',
      pools: internetArchive,
      robots: [],
      inconclusive: true,
      docs: 'https://archive-it.org/files/site-owners-special.html',
    },
  ]),
  ...operator('arquivo', 'https://arquivo.pt/faq-crawling', [
    {
      token: 'Arquivo-web-crawler',
      category: 'archive',
      pools: listed('https://arquivo.pt/crawlerips.json'),
      inconclusive: true,
    },
  ]),
  ...operator('stripe', 'https://docs.stripe.com/stripebot-crawler', [
    { token: 'Stripebot', category: 'other', pools: [{ hosts: ['.crawl.stripe.com', 'crawl.stripe.com'] }] },
  ]),
  ...operator('dataprovider', 'https://www.dataprovider.com/crawler/', [
    {
      token: 'Dataprovider.com',
      category: 'other',
      pools: [{ hosts: ['.dataproviderbot.com'] }],
      robots: ['dataprovider', '*'],
      inconclusive: true,
    },
  ]),
  ...operator('parsely', 'https://www.parse.ly/help/integration/crawler', [
    {
      token: 'parse.ly scraper',
      category: 'other',
      pools: listed('https://www.parse.ly/static/data/crawler-ips.json'),
    },
  ]),
]
