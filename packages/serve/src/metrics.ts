import Counter from 'prom-client/lib/counter.js'
import Registry from 'prom-client/lib/registry.js'
import type { Visit } from '../../core/src/gate/index.ts'

const VISITOR = { crawler: 'none', status: 'unclaimed', action: 'pass' }

export class Metrics {
  readonly #registry = new Registry()
  readonly contentType: string = this.#registry.contentType
  readonly #requests = new Counter({
    name: 'botvouch_requests_total',
    help: 'Checked requests, by the claimed crawler, the verdict, and what block mode does',
    // Each has a fixed set of values. An address, a path or a host would let visitors add series.
    labelNames: ['crawler', 'status', 'action'],
    registers: [this.#registry],
  })
  /** Most requests are these, so they are added to the counter only when it is read. */
  #newVisitors = 0

  countVisitor(): void {
    this.#newVisitors++
  }

  countVisit({ verdict, action }: Visit): void {
    this.#requests.inc({ crawler: verdict.crawler.id, status: verdict.status, action })
  }

  text(): Promise<string> {
    this.#requests.inc(VISITOR, this.#newVisitors)
    this.#newVisitors = 0
    return this.#registry.metrics()
  }
}
