import { type Fetch, groupedBy, requestsOf } from './crawl.ts'
import { isDenial, isError, isOverload, type LastAnswer, noteAnswer } from './statuses.ts'

/** Each site gets asked for icons and robots.txt, and may well have none. */
const OPTIONAL_FILE =
  /^\/(?:apple-touch-icon[\w-]*\.png|favicon\.ico|(?:robots|ads|app-ads|llms)\.txt|\.well-known\/.*)$/

/** The URLs that have one fault. */
export class Finding {
  urls = 0
  requests = 0
  /** The most requested of them. */
  example: string | undefined
  #exampleRequests = 0

  addUrl(url: string, requests: number): void {
    this.urls++
    if (requests < this.#exampleRequests || (requests === this.#exampleRequests && url > (this.example ?? ''))) return
    this.example = url
    this.#exampleRequests = requests
  }
}

/** What advice needs to know of the search crawlers' requests. */
export class SearchFindings {
  requests = 0
  /** Some URLs were given up to save memory. */
  lacksUrls = false
  /** A finding about errors holds only the URLs that still fail. */
  readonly denied: Finding = new Finding()
  readonly overloaded: Finding = new Finding()
  readonly missing: Finding = new Finding()
  readonly redirect: Finding = new Finding()
  readonly query: Finding = new Finding()

  addDropped(fetch: Fetch): void {
    if (!fetch.isOfSearch) return
    this.#addToTotals(fetch)
    this.lacksUrls ||= fetch.waste === 'error'
  }

  /** Takes all the fetches of one path on one host. */
  addPath(fetches: Fetch[]): void {
    for (const fetch of fetches) if (fetch.isOfSearch) this.#addToTotals(fetch)
    if (!fetches.some(({ isOfSearch, waste }) => isOfSearch && waste)) return
    for (const [url, alike] of groupedBy(
      fetches,
      ({ isOfSearch, url }) => isOfSearch && !OPTIONAL_FILE.test(url) && url,
    )) {
      const wholeUrl = (alike[0]?.host ?? '') + url
      const byFinding = new Map<Finding | undefined, number>()
      for (const fetch of alike) {
        const finding = this.#findingOf(fetch, alike)
        byFinding.set(finding, (byFinding.get(finding) ?? 0) + requestsOf([fetch]))
      }
      for (const [finding, requests] of byFinding) finding?.addUrl(wholeUrl, requests)
    }
  }

  #addToTotals({ waste, sum }: Fetch): void {
    this.requests += sum.requests
    if (waste && waste !== 'error') this[waste].requests += sum.requests
  }

  #findingOf({ waste, status, crawler }: Fetch, ofUrl: Fetch[]): Finding | undefined {
    if (waste !== 'error') return waste && this[waste]
    const kindOf = (answer: number | undefined): Finding | undefined =>
      isDenial(answer) ? this.denied : isOverload(answer) ? this.overloaded : answer === 404 ? this.missing : undefined
    // A firewall may turn away one crawler alone. Any other error is mended once any crawler gets a good answer.
    const isMended = !isDenial(status) && !isError(lastStatusOf(ofUrl))
    const ownLast = lastStatusOf(ofUrl.filter((other) => other.crawler === crawler))
    return !isMended && kindOf(ownLast) === kindOf(status) ? kindOf(status) : undefined
  }
}

function lastStatusOf(fetches: Fetch[]): number | undefined {
  const last: LastAnswer = { lastTime: undefined, lastStatus: undefined }
  for (const { sum, status } of fetches) if (status) noteAnswer(last, sum.lastTime, status)
  return last.lastStatus
}
