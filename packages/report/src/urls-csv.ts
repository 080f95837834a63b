import type { CrawledUrl, UrlTable } from '../../analysis/src/index.ts'
import type { OutputFile } from '../../files/src/index.ts'
import { type Columns, csvPieces, isoTime } from './csv.ts'

const COLUMNS: Columns<CrawledUrl> = {
  url: ({ url }) => url,
  crawler: ({ crawler }) => crawler,
  requests: ({ requests }) => requests,
  lastCrawled: ({ lastCrawled }) => isoTime(lastCrawled),
  lastStatus: ({ lastStatus }) => lastStatus,
  firstCrawled: ({ firstCrawled }) => isoTime(firstCrawled),
  errors: ({ errors }) => errors,
  host: ({ host }) => host,
}

export function writeUrls(table: UrlTable, file: OutputFile): void {
  for (const text of csvPieces(COLUMNS, table.rows())) file.write(text)
}
