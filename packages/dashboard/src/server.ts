import { createServer, type IncomingMessage, type Server } from 'node:http'
import { pathOf, queryOf, show } from '../../core/src/shared/index.ts'
import {
  dashboardPage,
  pageAssets,
  pageOf,
  type Section,
  screenOf,
  type TableQuery,
  tableCsv,
  tableOf,
  type View,
} from '../../report/src/index.ts'
import { toJson } from '../../terminal/src/index.ts'
import { admit } from './access.ts'
import { PARAMETERS, readParameters, scopeIn, tableQueryIn } from './parameters.ts'
import type { Queries } from './queries.ts'
import { Refusal } from './refusal.ts'

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cache-control': 'no-store',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
}

interface Answer {
  type: string
  body: string
  headers?: Record<string, string>
}

const json = (value: unknown): Answer => ({ type: 'application/json', body: toJson(value) })

export function createDashboard(queries: Queries, token: string | undefined): Server {
  const { script, style } = pageAssets()

  async function tableIn(query: URLSearchParams): Promise<[Section, TableQuery]> {
    const given = readParameters(query, PARAMETERS.table)
    const tableQuery = tableQueryIn(given)
    const [facts] = await queries.facts(given, true)
    const table = tableOf(facts, given, given.table ?? '')
    if (!table) throw new Refusal(400, `This view has no table ${show(given.table)}.`)
    return [table, tableQuery]
  }

  const routes: Record<string, (query: URLSearchParams, signal: AbortSignal) => Answer | Promise<Answer>> = {
    '/': () => ({ type: 'text/html', body: dashboardPage() }),
    '/page.js': () => ({ type: 'text/javascript', body: script }),
    '/page.css': () => ({ type: 'text/css', body: style }),
    '/api/report': async (query, signal) =>
      json(await queries.report(scopeIn(readParameters(query, PARAMETERS.report), queries.zone), signal)),
    '/api/version': async () => json(await queries.version()),
    async '/api/view'(query) {
      const route = readParameters(query, PARAMETERS.view)
      const [facts, version] = await queries.facts(route, false)
      return json({ ...screenOf(facts, route), ...(version === '' && EMPTY_HISTORY), version })
    },
    '/api/table': async (query) => json(pageOf(...(await tableIn(query)))),
    async '/api/table.csv'(query) {
      const [table, tableQuery] = await tableIn(query)
      return {
        type: 'text/csv',
        body: tableCsv(table, tableQuery),
        headers: { 'content-disposition': `attachment; filename="${table.id}.csv"` },
      }
    },
  }

  async function answer(request: IncomingMessage, signal: AbortSignal): Promise<Answer> {
    admit(request, token)
    if (request.method !== 'GET' && request.method !== 'HEAD')
      throw new Refusal(405, 'The dashboard changes nothing, so it takes only GET.')
    const path = pathOf(request.url ?? '/')
    const route = Object.hasOwn(routes, path) ? routes[path] : undefined
    if (!route) throw new Refusal(404, 'There is no such page.')
    return route(new URLSearchParams(queryOf(request.url ?? '')), signal)
  }

  return createServer((request, response) => {
    const left = new AbortController()
    response.once('close', () => left.abort())
    const send = (status: number, { type, body, headers }: Answer): void =>
      void response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8`, ...headers }).end(body)
    answer(request, left.signal).then(
      (result) => send(200, result),
      (error: Error) => {
        const status = error instanceof Refusal ? error.status : 500
        send(status, {
          ...json({ error: error.message }),
          headers: status === 401 ? { 'www-authenticate': 'Basic realm="botvouch", charset="UTF-8"' } : {},
        })
      },
    )
  })
}

const EMPTY_HISTORY: View = {
  title: 'The history is empty',
  lead: 'Fill it in one of these ways. This page then shows it by itself.',
  blocks: [
    {
      kind: 'settings',
      title: 'To fill it',
      lines: [
        ['From your logs, once or from cron.', 'botvouch record /var/log/nginx/access.log*'],
        ['From a log as it grows.', 'botvouch dashboard --follow /var/log/nginx/access.log'],
        ['From your app.', 'botvouch({ onVisit: openHistory().record })'],
      ],
    },
  ],
}
