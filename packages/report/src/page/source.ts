// Where the page gets its views: from the dashboard's server, or from the facts in its own file.
import { pageOf, type TableQuery, tableCsv } from '../views/table-page.ts'
import type { Facts, Route, TablePage } from '../views/view.ts'
import { type Screen, screenOf, tableOf } from '../views/views.ts'

/** With `whole`, a view that comes in two steps is asked for with all its parts. */
export type Asked = Route & { whole?: boolean | undefined }

export interface Source {
  screen(route: Asked): Promise<Screen & { version?: string }>
  page(route: Asked, table: string, query: TableQuery): Promise<TablePage>
  csvUrl(route: Asked, table: string, query: TableQuery): string
  /** Only the dashboard has one. It changes when the history does. */
  version?(): Promise<string>
}

export const queryText = (values: object): string =>
  String(
    new URLSearchParams(
      Object.entries(values).flatMap(([name, value]) =>
        value === undefined || value === '' ? [] : [[name, String(value)]],
      ),
    ),
  )

/** Beside the script, and from the origin, since a URL with a password in it cannot be fetched. */
const apiUrl = (path: string, values: object): string =>
  new URL(`api/${path}?${queryText(values)}`, location.origin + new URL(import.meta.url).pathname).href

async function ask<Result>(path: string, values: object = {}): Promise<Result> {
  const response = await fetch(apiUrl(path, values)).catch(() => {
    throw new Error('The dashboard does not answer. Check that its server still runs.')
  })
  const body = await response.json().catch(() => ({
    error: `The answer had the status ${response.status}, and no data. Reload the page: you may have to log in again.`,
  }))
  if (!response.ok || body.error) throw new Error(body.error)
  return body
}

export const fromServer: Source = {
  screen: (route) => ask('view', route),
  page: (route, table, query) => ask('table', { ...route, table, ...query }),
  csvUrl: (route, table, query) => apiUrl('table.csv', { ...route, table, ...query }),
  version: () => ask('version'),
}

export function fromFacts(facts: Facts): Source {
  const table = (route: Route, id: string) => tableOf(facts, route, id) as NonNullable<ReturnType<typeof tableOf>>
  return {
    screen: async (route) => screenOf(facts, route),
    page: async (route, id, query) => pageOf(table(route, id), query),
    csvUrl: (route, id, query) =>
      URL.createObjectURL(new Blob([tableCsv(table(route, id), query)], { type: 'text/csv' })),
  }
}
