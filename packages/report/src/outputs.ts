import type { CountingOptions, Scope } from '../../analysis/src/index.ts'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { checkOutputs, OutputFile } from '../../files/src/index.ts'
import { claimsWriter } from './claims-csv.ts'
import type { Counted } from './counted.ts'
import { csvPieces } from './csv.ts'
import { COVERAGE_COLUMNS, URL_COLUMNS } from './urls-csv.ts'

export interface OutputFlags {
  html?: string
  csv?: string
  urls?: string
  coverage?: string
}

/** The files that a report is written to. None appears before `finish` is called. */
export interface Outputs {
  onClaim: ((request: JudgedRequest) => void) | undefined
  finish(counted: Counted, options: { counting: CountingOptions; scope: Scope }): Promise<void>
}

/** Opens the files before any log is read, so that a wrong path is reported at once. */
export function openOutputs(flags: OutputFlags, inputs: (string | undefined)[]): Outputs {
  const paths = { '--html': flags.html, '--csv': flags.csv, '--urls': flags.urls, '--coverage': flags.coverage }
  checkOutputs(paths, inputs)
  const [page, claims, urls, coverage] = Object.values(paths).map((path) =>
    path === undefined ? undefined : new OutputFile(path),
  )
  const writer = claims && claimsWriter((text) => claims.write(text))
  return {
    onClaim: writer?.add,
    async finish(counted, { counting, scope }) {
      writer?.flush()
      if (page) page.write((await import('./html-file.ts')).renderPage(counted, counting, scope))
      if (urls) for (const text of csvPieces(URL_COLUMNS, counting.urls?.rows() ?? [])) urls.write(text)
      if (coverage)
        for (const text of csvPieces(COVERAGE_COLUMNS, counting.coverage?.rows() ?? [])) coverage.write(text)
      for (const file of [page, claims, urls, coverage]) file?.commit()
    },
  }
}
