// The thread in which the dashboard counts, and makes its views. Only finished text goes back.
import { workerData } from 'node:worker_threads'
import type { Scope } from '../../analysis/src/index.ts'
import { show } from '../../core/src/shared/index.ts'
import { answerCalls } from '../../files/src/index.ts'
import { pageOf, screenOf, type TableQuery, tableCsv, tableOf } from '../../report/src/index.ts'
import { type Answer, answerOf, failureOf, json, Refusal } from './answer.ts'
import { emptyScreen } from './empty-screen.ts'
import type { Given } from './parameters.ts'
import { type DashboardSettings, Queries } from './queries.ts'

const settings: DashboardSettings = workerData
const queries = new Queries(settings)

const calls = {
  check: (withSitemaps: boolean): Promise<void> => queries.check(withSitemaps),

  version: async (now: number): Promise<Answer> => json(await queries.version(now)),

  report: async (scope: Scope): Promise<Answer> => json(await queries.report(scope)),

  async view(given: Given, scope: Scope, now: number): Promise<Answer> {
    const [facts, version] = await queries.facts(given, scope, now, false)
    return json({ ...(facts ? screenOf(facts, given) : emptyScreen(settings)), version })
  },

  async table(given: Given, scope: Scope, now: number, query: TableQuery, asCsv: boolean): Promise<Answer> {
    const [facts] = await queries.facts(given, scope, now, true)
    const table = facts && tableOf(facts, given, given.table ?? '')
    if (!table) return failureOf(new Refusal(400, `This view has no table ${show(given.table)}.`))
    if (!asCsv) return json(pageOf(table, query))
    return answerOf('text/csv', tableCsv(table, query), {
      'content-disposition': `attachment; filename="${table.id}.csv"`,
    })
  },
}

export type DashboardCalls = typeof calls

answerCalls(calls)
