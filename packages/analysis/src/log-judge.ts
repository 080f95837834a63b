import { pathOf } from '../../core/src/shared/index.ts'
import { Backlog } from './backlog.ts'
import type { LoggedVerdicts } from './logged-verdicts.ts'
import type { JudgingOptions } from './options.ts'
import type { KeptRequest } from './sifting/sifter.ts'
import type { TrafficSink } from './traffic.ts'

/** Gives each kept request to the sink, and a claim with its verdict. Reading goes on while DNS is asked. */
export class LogJudge {
  readonly #options: JudgingOptions
  readonly #sink: TrafficSink
  readonly #backlog: Backlog

  constructor(options: JudgingOptions, sink: TrafficSink) {
    this.#options = options
    this.#sink = sink
    this.#backlog = new Backlog((request) => {
      sink.addClaim(request)
      options.denyList?.addClaim(request.verdict)
    })
  }

  add(request: KeptRequest, verdicts: LoggedVerdicts, lineId: number, visitId: number | undefined): void {
    const { sender, time, method, scheme, host, target, status, bytes, durationMs } = request
    if (sender.kind === 'crawler') {
      const { claim, userAgent } = sender
      const verdict = verdicts.verdictOn(claim, request)
      this.#backlog.add({
        time,
        method,
        scheme,
        host,
        target,
        status,
        bytes,
        durationMs,
        userAgent,
        verdict,
        blocked: false,
        lineId,
      })
    } else if (sender.kind === 'bot') {
      this.#sink.addOtherBot({ time, host, name: sender.name, userAgent: sender.userAgent, bytes, lineId })
    } else if (sender.kind === 'referral') {
      this.#sink.addReferral({
        time,
        host,
        path: pathOf(target ?? '/'),
        operator: sender.operator,
        source: sender.source,
        lineId,
      })
    } else if (this.#isAskedFor(sender.visit.verdict.crawler.id)) {
      this.#backlog.add({ ...sender.visit, scheme, host, lineId, visitId })
    }
  }

  /** Waits only if DNS or the sink is far behind. */
  async keepUp(): Promise<void> {
    await this.#backlog.endBatch()
    await this.#sink.keepUp?.()
  }

  /** Waits for the look-ups that are still running. */
  drain(): Promise<void> {
    return this.#backlog.drain()
  }

  #isAskedFor(id: string): boolean {
    const { keepsAllVisits, crawlers } = this.#options
    return keepsAllVisits || crawlers.enabled.some((crawler) => crawler.id === id)
  }
}
