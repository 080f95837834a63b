import { pathOf } from '../../core/src/shared/index.ts'
import type { Sum } from './sum.ts'

export const isError = (status = 0): boolean => status >= 400 && status < 600
/** A 304 saves crawl budget, so it is not counted with the redirects. */
export const isRedirect = (status = 0): boolean => status >= 300 && status < 400 && status !== 304
export const isServed = (status = 0): boolean => (status >= 200 && status < 300) || status === 304
/** Something turns the crawler away. Google drops a page that answers so. */
export const isDenial = (status = 0): boolean => [401, 402, 403, 406, 451].includes(status)
/** Servers log these when the crawler got no answer, which Google counts as a 5xx. */
export const isNoAnswer = (status = 0): boolean => status === 408 || status === 444 || status === 499
/** Google slows down for these, and drops the pages if they last. */
export const isOverload = (status = 0): boolean =>
  status === 429 || isNoAnswer(status) || (status >= 500 && status < 600)
/** Any other error says that there is no such page. */
export const isGone = (status = 0): boolean => isError(status) && !isDenial(status) && !isOverload(status)
/** A site that is closed to all, such as a staging host, always answers so. */
export const asksForLogin = (status = 0): boolean => status === 401 || status === 403
export const failsRobotsTxt = (status = 0): boolean => asksForLogin(status) || isOverload(status)

/** An answer as a sentence names it. */
export const answerOf = (status = 0): string => (isNoAnswer(status) ? `no answer (${status})` : `a ${status}`)

export interface Losses {
  errors: number
  redirects: number
}

/** A refusal that the owner intends is no loss. */
export function addLoss(losses: Losses, group: { status: number | undefined; isIntended: boolean; sum: Sum }): void {
  if (isRedirect(group.status)) losses.redirects += group.sum.requests
  else if (isError(group.status) && !group.isIntended) losses.errors += group.sum.requests
}

/** The last answer to something. It does not depend on the order in which answers are added. */
export interface LastAnswer {
  lastTime: number | undefined
  lastStatus: number | undefined
}

/** Within one second, a redirect and the page that it leads to may come in either order, so the lower status wins. */
export function isLater(
  { lastTime, lastStatus }: LastAnswer,
  time: number | undefined,
  status: number | undefined,
): boolean {
  if (time === undefined) return lastTime === undefined
  return lastTime === undefined || time > lastTime || (time === lastTime && (status ?? 999) < (lastStatus ?? 999))
}

export function noteAnswer(answer: LastAnswer, time: number | undefined, status: number | undefined): void {
  if (!isLater(answer, time, status)) return
  answer.lastTime = time
  answer.lastStatus = status
}

export const asksForRobotsTxt = (target: string | undefined): boolean =>
  target?.endsWith('/robots.txt') === true && pathOf(target) === '/robots.txt'
