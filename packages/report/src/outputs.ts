import { type Report, UrlTable } from '../../analysis/src/index.ts'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { checkOutputs, OutputFile } from '../../files/src/index.ts'

export interface OutputFlags {
  html?: string
  csv?: string
  urls?: string
}

/** A file that `audit` writes. It appears only when `finish` is called. */
export interface Output {
  add?(batch: JudgedRequest[]): void
  finish(report: Report): void
}

const OUTPUTS: Record<keyof OutputFlags, (file: OutputFile) => Promise<Output>> = {
  async html(file) {
    const { renderPage } = await import('./page.ts')
    return { finish: (report) => file.commit(renderPage(report)) }
  },
  async csv(file) {
    const { CSV_HEADER, csvRows } = await import('./claims-csv.ts')
    file.write(CSV_HEADER)
    return { add: (batch) => file.write(csvRows(batch)), finish: () => file.commit() }
  },
  async urls(file) {
    const [table, { writeUrls }] = [new UrlTable(), await import('./urls-csv.ts')]
    return {
      add(batch) {
        for (const checked of batch) table.add(checked)
      },
      finish() {
        writeUrls(table, file)
        file.commit()
      },
    }
  },
}

/** Opens the files before any log is read, so that a wrong path is reported at once. */
export function openOutputs(flags: OutputFlags, inputs: (string | undefined)[]): Promise<Output[]> {
  const asked = (Object.keys(OUTPUTS) as (keyof OutputFlags)[]).filter((name) => flags[name] !== undefined)
  checkOutputs(Object.fromEntries(asked.map((name) => [`--${name}`, flags[name]])), inputs)
  return Promise.all(asked.map((name) => OUTPUTS[name](new OutputFile(flags[name] as string))))
}
