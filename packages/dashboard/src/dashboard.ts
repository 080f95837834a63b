import type { Scope } from '../../analysis/src/index.ts'
import { DAY, MINUTE, pathOf, queryOf } from '../../core/src/shared/index.ts'
import { WorkerThread } from '../../files/src/index.ts'
import { TimeZone } from '../../logs/src/index.ts'
import { dashboardPage, depthOf, pageAssets } from '../../report/src/index.ts'
import { type Answer, answerOf, failureOf, Refusal } from './answer.ts'
import { type Given, PARAMETERS, readParameters, scopeIn, tableQueryIn } from './parameters.ts'
import type { DashboardSettings } from './queries.ts'
import type { DashboardCalls } from './worker.ts'

const IDLE_MS = 10 * MINUTE
const LONG_PERIOD_MS = 32 * DAY

/** A request, as any server can describe it. */
export interface Question {
  method: string | undefined
  /** Below the page's own path, with the query. */
  target: string
  /** The whole path that the browser asked for. */
  wholePath: string
  header(name: string): string | null | undefined
}

/** Answers the page's requests. Threads do the counting, and a quick view has one of its own, so that it never waits for a slow one. */
export class Dashboard {
  readonly #zone: TimeZone
  readonly #assets = pageAssets()
  readonly #threads: Record<'quick' | 'short' | 'long', WorkerThread<DashboardCalls>>

  constructor(settings: DashboardSettings) {
    const thread = () =>
      new WorkerThread<DashboardCalls>('dashboard-worker', settings, settings.isInApp ? IDLE_MS : undefined)
    this.#zone = new TimeZone(settings.counting.timeZone)
    this.#threads = { quick: thread(), short: thread(), long: thread() }
  }

  /** Throws if the history or a sitemap cannot be used. A history that is still missing is fine. */
  async check(): Promise<void> {
    await this.#threads.quick.call('check', false)
    await this.#threads.short.call('check', true)
  }

  /** Never rejects: a failure becomes an answer with an error's status. */
  answer(question: Question): Promise<Answer> {
    return this.#route(question).catch(failureOf)
  }

  async #route({ method, target, wholePath, header }: Question): Promise<Answer> {
    if (method !== 'GET' && method !== 'HEAD')
      throw new Refusal(405, 'The dashboard changes nothing, so it takes only GET.')
    const path = pathOf(target)
    // Another site's page could not read an answer, but it could keep the dashboard busy.
    if (
      path.startsWith('/api/') &&
      header('sec-fetch-site') === 'cross-site' &&
      header('sec-fetch-mode') !== 'navigate'
    )
      throw new Refusal(403, 'Other sites may not ask.')
    const read = (known: string[]): [Given, Scope] => {
      const given = readParameters(new URLSearchParams(queryOf(target)), known)
      return [given, scopeIn(given, this.#zone)]
    }
    switch (path) {
      case '/':
        return answerOf('text/html', dashboardPage(wholePath))
      case '/page.js':
        return answerOf('text/javascript', this.#assets.script)
      case '/page.css':
        return answerOf('text/css', this.#assets.style)
      case '/api/version':
        return this.#threads.quick.call('version', Date.now())
      case '/api/report': {
        const [, scope] = read(PARAMETERS.report)
        return this.#threadFor({ whole: 'true' }, scope).call('report', scope)
      }
      case '/api/view': {
        const [given, scope] = read(PARAMETERS.view)
        return this.#threadFor(given, scope).call('view', given, scope, Date.now())
      }
      case '/api/table':
      case '/api/table.csv': {
        const [given, scope] = read(PARAMETERS.table)
        return this.#threadFor(given, scope).call(
          'table',
          given,
          scope,
          Date.now(),
          tableQueryIn(given),
          path.endsWith('.csv'),
        )
      }
      default:
        throw new Refusal(404, 'There is no such page.')
    }
  }

  #threadFor(given: Given, { since, until }: Scope): WorkerThread<DashboardCalls> {
    if (depthOf(given, given.whole === 'true') !== 'all') return this.#threads.quick
    return Math.min(until, Date.now()) - since < LONG_PERIOD_MS ? this.#threads.short : this.#threads.long
  }
}
