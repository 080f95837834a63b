import type { CoverageRow, CrawledUrl } from '../../analysis/src/index.ts'
import { type Columns, isoTime } from './csv.ts'

export const URL_COLUMNS: Columns<CrawledUrl> = {
  url: ({ url }) => url,
  crawler: ({ crawler }) => crawler,
  requests: ({ requests }) => requests,
  lastCrawled: ({ lastTime }) => isoTime(lastTime),
  lastStatus: ({ lastStatus }) => lastStatus,
  firstCrawled: ({ firstTime }) => isoTime(firstTime),
  errors: ({ errors }) => errors,
  host: ({ host }) => host,
  scheme: ({ scheme }) => scheme,
  verified: ({ verified }) => verified,
}

export const COVERAGE_COLUMNS: Columns<CoverageRow> = {
  url: ({ url }) => url,
  state: ({ state }) => state,
  lastCrawled: ({ lastTime }) => isoTime(lastTime),
  lastStatus: ({ lastStatus }) => lastStatus,
  lastmod: ({ lastmod }) => isoTime(lastmod),
}
