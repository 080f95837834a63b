// Records what `botvouch record` would find in the app's access log. It changes nothing that the app sees.
import { SEES, type Sender, type SenderFinder, senderFinder, sightOf } from '../../../analysis/src/index.ts'
import type { Claim } from '../../../core/src/crawlers/index.ts'
import {
  type GateParts,
  judgedRequest,
  type Observer,
  type RequestFacts,
  RequestVerifier,
  siteOf,
} from '../../../core/src/gate/index.ts'
import {
  andThen,
  callSafely,
  isPending,
  type MaybePromise,
  memoize,
  messageOf,
  pathOf,
  siteName,
  withoutOrigin,
} from '../../../core/src/shared/index.ts'
import { type ClaimedVerdict, compileSettings, Judge } from '../../../core/src/verify/index.ts'
import { visitHash } from '../recording/line-ids.ts'
import type { AppHistory } from './app-history.ts'
import { type Sighting, stamped } from './sighting.ts'

/** What nginx logs when the client has left before the answer. */
const NO_ANSWER = 499
const SEES_ALL_SENDERS = SEES.referrals | SEES.otherBots

type Outcome = { verdict: ClaimedVerdict; blocked: boolean }
type Answer = { status?: number | undefined; bytes?: number | undefined; durationMs?: number | undefined }

/** Watches the requests of one gate for a history. */
export class AppObserver<Request, Context> implements Observer<Request, Context> {
  readonly #history: AppHistory
  readonly #reader: GateParts<Request, Context>['reader']
  readonly #senderOf: SenderFinder
  /** This verifier knows every crawler, and has caches of its own, so that the gate's verdicts and counts stay as they are. */
  readonly #verifier: RequestVerifier<Request>
  readonly #siteOf = memoize(siteName, 256)

  constructor(history: AppHistory, { reader, judge, options }: GateParts<Request, Context>) {
    const { crawlers: guarded, options: given } = judge.settings
    const ownSettings = { ...compileSettings({ ...given, crawlers: 'all' }, guarded.table), warn: judge.warn }
    this.#history = history
    this.#reader = reader
    this.#senderOf = senderFinder(ownSettings.crawlers, guarded)
    this.#verifier = new RequestVerifier(new Judge(ownSettings), options)
    const { rules, sites, robots, allow } = options
    const policy = { rules, sites, robots, allow: typeof allow === 'function' ? undefined : allow }
    history.rules = {
      policy,
      guarded: rules || sites ? { rows: guarded.table.rows, enabled: guarded.enabled } : undefined,
    }
    history.sees ??= SEES_ALL_SENDERS
    history.startClock()
  }

  unclaimed(request: Request, context: Context): void {
    try {
      const reader = this.#reader
      const host = reader.header(request, 'host')
      const userAgent = reader.header(request, 'user-agent') ?? ''
      const referrer = reader.header(request, 'referer')
      const sender = this.#senderOf(userAgent, { target: reader.target?.(request) ?? '/', referrer })
      if (host && reader.target) this.#history.queue.presence.noteHost(this.#siteOf(host))
      if (sender || this.#history.areChoresDue) this.#lookInto(sender, referrer, request, context)
    } catch (cause) {
      this.#fail(cause)
    }
  }

  claimed(request: Request, facts: RequestFacts): (outcome: Outcome) => void {
    const [time, answer] = [Date.now(), answerTo(facts)]
    return ({ verdict, blocked }) =>
      callSafely(
        () => {
          this.#history.observed.add(verdict)
          // The gate refuses with no look-up, but a report must tell the real crawler from an impostor.
          const whole =
            verdict.status === 'unverifiable' && verdict.reason === 'not-checked'
              ? this.#verify(verdict.crawler, request, facts)
              : { ...verdict }
          this.#keep(
            facts,
            andThen(whole, (found) => andThen(answer, (sent) => claimOf(facts, time, sent, found, blocked))),
          )
        },
        (cause) => this.#fail(cause),
      )
  }

  async flush(): Promise<void> {
    await this.#history.settle()
    await this.#history.queue.flush().catch((cause) => this.#fail(cause))
  }

  #lookInto(sender: Sender | undefined, referrer: string | undefined, request: Request, context: Context): void {
    const time = Date.now()
    const looking = andThen(this.#reader.facts(request, context), (facts) => {
      if (facts.mode === 'off') return
      if (!sender) this.#keep(facts, undefined)
      else this.#keep(facts, this.#sightingOf(sender, referrer, time, request, facts))
    })
    if (isPending(looking)) looking.catch((cause) => this.#fail(cause))
  }

  #sightingOf(
    sender: Sender,
    referrer: string | undefined,
    time: number,
    request: Request,
    facts: RequestFacts,
  ): MaybePromise<Sighting | undefined> {
    const { method, target } = facts
    const host = siteOf(facts)
    const verdict = sender.kind === 'crawler' && this.#verify(sender.claim, request, facts)
    return andThen(answerTo(facts), (answer): MaybePromise<Sighting | undefined> => {
      if (verdict) return andThen(verdict, (found) => claimOf(facts, time, answer, found, false))
      if (sender.kind === 'bot')
        return stamped({ host, name: sender.name, userAgent: sender.userAgent, bytes: answer.bytes }, time)
      // Only now is it known whether the person was served a page.
      const referral = this.#senderOf(facts.header('user-agent') ?? '', {
        method,
        target,
        referrer,
        status: answer.status,
      })
      return referral?.kind === 'referral'
        ? stamped({ host, path: pathOf(target), operator: referral.operator, source: referral.source }, time)
        : undefined
    })
  }

  #verify(claim: Claim, request: Request, facts: RequestFacts): MaybePromise<ClaimedVerdict> {
    return this.#verifier.verify(claim, this.#verifier.clientOf(request, facts), facts)
  }

  #keep(facts: RequestFacts, sighting: MaybePromise<Sighting | undefined>): void {
    const history = this.#history
    const sees = SEES_ALL_SENDERS | (facts.watchResponse ? sightOf({ status: 0, bytes: 0, durationMs: 0 }) : 0)
    history.sees = sees
    const adding = Promise.resolve(sighting).then(
      (found) => (found ? history.add(found, sees) : false),
      (cause) => this.#fail(cause),
    )
    history.openRequests.add(adding)
    const added = adding.finally(() => history.openRequests.delete(adding))
    if (facts.waitUntil) facts.waitUntil(added.then((isFailure) => history.doChores(isFailure === true)))
    else if (history.areChoresDue) history.doChores()
  }

  #fail(cause: unknown): void {
    this.#history.warn('history-failed', `A request was not recorded: ${messageOf(cause)}.`, {
      subject: 'request',
      cause,
    })
  }
}

const answerTo = ({ watchResponse }: RequestFacts): MaybePromise<Answer> =>
  watchResponse
    ? watchResponse().then(({ statusCode = NO_ANSWER, bytes, durationMs }) => ({
        status: statusCode,
        bytes,
        durationMs,
      }))
    : {}

function claimOf(
  facts: RequestFacts,
  time: number,
  { status, bytes, durationMs }: Answer,
  verdict: ClaimedVerdict,
  blocked: boolean,
): Sighting {
  const { method, target } = facts
  const record = { time, method, host: siteOf(facts), target: withoutOrigin(target), status, bytes, durationMs }
  const request = judgedRequest(record, facts.header('user-agent') ?? '', verdict, blocked)
  return stamped(request, time, visitHash(request))
}
