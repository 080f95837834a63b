import { dateOf } from '../../logs/src/index.ts'
import type { ClaimGroup } from './groups.ts'
import { isError, isRedirect } from './statuses.ts'
import { Sum } from './sum.ts'

export interface Day {
  /** Such as 2026-12-01, in the report's time zone. */
  date: string
  requests: number
  redirects: number
  /** Neither counts a refusal that the rules intend. */
  clientErrors: number
  serverErrors: number
  /** The requests whose status is not known, if there are any. */
  withoutStatus?: number | undefined
  bytes: number
  averageMs?: number | undefined
}

/** What a crawler did on each day. */
export class DailyFigures {
  readonly #days = new Map<
    number,
    Pick<Day, 'redirects' | 'clientErrors' | 'serverErrors' | 'withoutStatus'> & { sum: Sum }
  >()

  add(day: number, { status = 0, isIntended, sum }: ClaimGroup): void {
    let figures = this.#days.get(day)
    if (!figures) {
      figures = { redirects: 0, clientErrors: 0, serverErrors: 0, sum: new Sum() }
      this.#days.set(day, figures)
    }
    figures.sum.add(sum)
    if (status === 0) figures.withoutStatus = (figures.withoutStatus ?? 0) + sum.requests
    else if (isRedirect(status)) figures.redirects += sum.requests
    else if (isError(status) && !isIntended) figures[status < 500 ? 'clientErrors' : 'serverErrors'] += sum.requests
  }

  /** Only the days with a request. */
  rows(): Day[] {
    return [...this.#days]
      .sort(([a], [b]) => a - b)
      .map(([day, { sum, ...losses }]) => ({
        date: dateOf(day),
        requests: sum.requests,
        ...losses,
        bytes: sum.bytes,
        averageMs: sum.averageMs,
      }))
  }
}
