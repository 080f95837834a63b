// Finds the trouble that is going on in a crawler's answers. It keeps no state, so any time gives the same result.
import { DAY } from '../../../core/src/shared/index.ts'

/** The requests of one hour, or a single one. */
export interface Step {
  from: number
  to: number
  requests: number
  /** How many got the answer that is watched, and how many of those are a sign of trouble. */
  failed: number
  harmful: number
  /** Pages are also counted alone, because images and scripts often work while every page fails. */
  pages: number
  failedPages: number
}

export interface Rule {
  /** So many pages in a row must fail, and so many of them do harm. */
  run: { pages: number; harmful: number }
  /** Whether a day's share of failures is high against the usual one. */
  isHigh(share: number, usual: number): boolean
}

export interface Episode {
  /** The steps from the first sign on. */
  steps: Step[]
  /** Every page fails, up to the last request. */
  isOutright: boolean
}

/** Trouble has ended once this many requests in a row hold no more failures than usual. */
const CALM_REQUESTS = 190
const STRAY_FAILURES = 3
/** A slow crawl needs only a whole day with no failure, and this many requests in it. */
const CLEAN_DAY_REQUESTS = 20
/** A site that always failed more than this is broken, and not calm. */
const MAX_USUAL_SHARE = 0.4
const HIGH = { requests: 10, share: 0.05, standardErrors: 3 }
const DAYS_COMPARED = 7
const MIN_DAYS_COMPARED = 2

type Figure = 'requests' | 'failed' | 'harmful'

/** Steps in the order of time, with the sum of any stretch of them at once. `end` is past the last. */
class Series {
  readonly steps: Step[]
  readonly #before: Record<Figure, number[]> = { requests: [0], failed: [0], harmful: [0] }

  constructor(steps: Step[]) {
    this.steps = steps
    for (const [figure, sums] of Object.entries(this.#before))
      for (const step of steps) sums.push((sums.at(-1) as number) + step[figure as Figure])
  }

  sum(figure: Figure, start: number, end: number): number {
    return start < end ? (this.#before[figure][end] as number) - (this.#before[figure][start] as number) : 0
  }

  share(start: number, end: number): number {
    return this.sum('failed', start, end) / this.sum('requests', start, end)
  }

  firstAfter(time: number): number {
    return this.firstWhere((at) => (this.steps[at] as Step).to > time)
  }

  /** `test` must be false up to some step, and true from there on. */
  firstWhere(test: (at: number) => boolean): number {
    let [low, high] = [0, this.steps.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (test(middle)) high = middle
      else low = middle + 1
    }
    return low
  }
}

export function episodeIn(steps: Step[], rule: Rule): Episode | undefined {
  if (!steps.some(({ harmful }) => harmful > 0)) return undefined
  const series = new Series(steps)
  const [calmStart, calmEnd] = lastCalm(series)
  let [sign, pages, harmful] = [-1, 0, 0]
  for (let at = calmEnd; at < steps.length; at++) {
    const step = steps[at] as Step
    const isBroken = step.failedPages < step.pages
    pages = isBroken ? 0 : pages + step.pages
    harmful = isBroken ? 0 : harmful + (step.pages && step.harmful)
    const isRun = pages >= rule.run.pages && harmful >= rule.run.harmful
    if (sign < 0 && (isRun || (step.harmful > 0 && hasHighShare(series, calmStart, at + 1, rule)))) sign = at
  }
  if (sign < 0) return undefined
  return { steps: steps.slice(onsetOf(series, calmStart, sign + 1)), isOutright: pages >= rule.run.pages }
}

/** The latest stretch in which all was as usual. With none, an empty one at the start. */
function lastCalm(series: Series): [start: number, end: number] {
  const usual = Math.min(lowestShare(series), MAX_USUAL_SHARE)
  for (let end = series.steps.length; end > 0; end--) {
    const last = series.steps[end - 1] as Step
    if (last.failed === last.requests || (last.requests === 1 && last.pages === 0 && series.steps[end]?.failed))
      continue
    const start = series.firstWhere((at) => series.sum('requests', at + 1, end) < CALM_REQUESTS)
    const requests = series.sum('requests', start, end)
    const allowed = usual * requests + Math.max((STRAY_FAILURES * requests) / CALM_REQUESTS, (usual * requests) / 2)
    const isCalm = series.sum('failed', start, end) <= allowed || series.sum('harmful', start, end) <= STRAY_FAILURES
    if (requests >= CALM_REQUESTS && isCalm) return [start, end]
    const dayStart = series.firstAfter(last.to - DAY)
    if (
      dayStart > 0 &&
      series.sum('harmful', dayStart, end) === 0 &&
      series.sum('requests', dayStart, end) >= CLEAN_DAY_REQUESTS
    )
      return [dayStart, end]
  }
  return [0, 0]
}

/** The site at its best, over a day or more. No outage raises it. */
function lowestShare(series: Series): number {
  const shares: number[] = []
  for (let [start, end] = [0, 1]; end <= series.steps.length; end++) {
    const isLongEnough = (series.steps[end - 1] as Step).to - (series.steps[start] as Step).from >= DAY
    if (!isLongEnough || series.sum('requests', start, end) < CALM_REQUESTS) continue
    shares.push(series.share(start, end))
    start = end
  }
  return shares.length > 0 ? Math.min(...shares) : 0
}

/** Looks at the 24 hours that end with a step. Failures before `notBefore` belong to trouble that has ended. */
function hasHighShare(series: Series, notBefore: number, end: number, rule: Rule): boolean {
  const { to } = series.steps[end - 1] as Step
  const start = series.firstAfter(to - DAY)
  const requests = series.sum('requests', start, end)
  const [failed, harmful] = (['failed', 'harmful'] as const).map((figure) =>
    series.sum(figure, Math.max(start, notBefore), end),
  ) as [number, number]
  if (harmful < Math.max(HIGH.requests, HIGH.share * requests)) return false
  const earlier = Array.from({ length: DAYS_COMPARED }, (_, day) =>
    series.share(series.firstAfter(to - (day + 2) * DAY), series.firstAfter(to - (day + 1) * DAY)),
  ).filter((share) => !Number.isNaN(share))
  if (earlier.length < MIN_DAYS_COMPARED) return false
  const usual = median(earlier)
  return (
    rule.isHigh(failed / requests, usual) &&
    failed - usual * requests >= HIGH.standardErrors * Math.sqrt(usual * requests)
  )
}

/** The first failure of the stretch, up to `end`, in which failures outweigh most what was there before. */
function onsetOf(series: Series, start: number, end: number): number {
  const before = start > 0 ? series.share(0, start) : 0
  const lately = series.firstWhere((at) => series.sum('failed', at + 1, end) < HIGH.requests)
  const threshold = (before + series.share(lately, end)) / 2
  const weightFrom = (at: number): number => series.sum('failed', at, end) - threshold * series.sum('requests', at, end)
  let onset = lately
  for (let at = lately; at >= start; at--)
    if ((series.steps[at] as Step).failed > 0 && weightFrom(at) > weightFrom(onset)) onset = at
  return onset
}

/** With an even number of values, the median is the lower of the two in the middle. */
export const median = (values: number[]): number =>
  [...values].sort((a, b) => a - b)[(values.length - 1) >> 1] as number
