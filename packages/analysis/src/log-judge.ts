import type { Claim } from '../../core/src/crawlers/index.ts'
import { type JudgedRequest, siteOf } from '../../core/src/gate/index.ts'
import { findClient } from '../../core/src/proxies/index.ts'
import { bytesOf, nameOf, unpacked } from '../../files/src/index.ts'
import {
  type Chunk,
  type LoggedRequest,
  type LogOptions,
  LogReader,
  loggedConnection,
  type RequestEntry,
  remembering,
  type Skimmed,
  type Skimmer,
} from '../../logs/src/index.ts'
import { clip } from '../../terminal/src/index.ts'
import { Backlog, type Pending } from './backlog.ts'
import type { RequestFilter } from './filter.ts'
import { LoggedVerdicts } from './logged-verdicts.ts'
import type { JudgingOptions } from './options.ts'
import { MAX_USER_AGENT_LENGTH } from './other-bots.ts'
import { mayBeReferral, referralOf } from './referrals.ts'
import type { Repeats } from './repeats.ts'
import { type Sender, senderFinder } from './senders.ts'
import { skimAhead } from './skimming/skim-ahead.ts'
import { SkimPool } from './skimming/skim-pool.ts'
import { type SkimSettings, visitorSkimmer } from './skimming/visitor-skimmer.ts'
import type { TrafficSink } from './traffic.ts'

const KNOWN_LINE = Symbol('known line')

interface Narrowing {
  filter?: RequestFilter | undefined
  repeats?: Repeats | undefined
  /** Gives a record's line its id. A line that gets none is left out. */
  idOf?: ((line: string) => number | undefined) | undefined
}

/** Reads logs, judges their requests, and hands the records to a sink. */
export class LogJudge {
  readonly logs: LogReader[] = []
  readonly #options: JudgingOptions
  readonly #narrowing: Narrowing
  readonly #sink: TrafficSink
  readonly #senderOf: (userAgent: string) => Sender
  readonly #skimmer: Skimmer
  readonly #pool: SkimPool
  readonly #backlog: Backlog
  readonly #batch: Pending[] = []
  readonly #verdicts = new WeakMap<LogReader, LoggedVerdicts>()
  /** A long line is joined from several chunks. */
  #joinedLength = 0

  constructor(options: JudgingOptions, sink: TrafficSink, narrowing: Narrowing = {}) {
    this.#options = options
    this.#narrowing = narrowing
    this.#sink = sink
    this.#senderOf = remembering(senderFinder(options.crawlers))
    const { crawlers, reading, denyList, threads } = options
    const settings: SkimSettings = {
      ...narrowing.filter?.skimNeeds,
      addresses: denyList !== undefined,
      hashes: narrowing.repeats !== undefined,
      rows: crawlers.table.rows,
      enabled: crawlers.enabled,
      encoding: reading.encoding,
      zoneName: reading.zone.name,
    }
    this.#skimmer = visitorSkimmer(settings, this.#senderOf)
    this.#pool = new SkimPool(this.#skimmer, settings, threads)
    this.#backlog = new Backlog((batch) => {
      for (const request of batch) {
        sink.addClaim(request)
        options.denyList?.addClaim(request.verdict)
      }
    })
  }

  async readFile(path: string): Promise<void> {
    const log = this.open(nameOf(path))
    const onCutShort = (): void => {
      log.isCutShort = true
    }
    await this.read(log, unpacked(bytesOf(path), path, onCutShort))
    await this.end(log)
  }

  async read(log: LogReader, bytes: AsyncIterable<Buffer>): Promise<void> {
    for await (const chunks of skimAhead(bytes, log, this.#pool))
      for (const chunk of chunks) await this.push(log, chunk)
  }

  async push(log: LogReader, chunk: Chunk): Promise<void> {
    log.push(chunk)
    this.#joinedLength += typeof chunk === 'string' ? chunk.length : chunk.bytes.length
    await this.#passOn()
    if (typeof chunk !== 'string' || chunk.includes('\n')) this.#joinedLength = 0
    await this.#sink.keepUp?.()
  }

  end(log: LogReader): Promise<void> {
    log.end()
    return this.#passOn()
  }

  /** For a log that goes on: judges the lines so far, and lets later ones get fresh verdicts. */
  catchUp(log: LogReader): Promise<void> {
    log.catchUp()
    this.#verdicts.get(log)?.forget()
    return this.#passOn()
  }

  #passOn(): Promise<void> {
    return this.#backlog.add(this.#batch.splice(0), this.#joinedLength)
  }

  /** Waits for the look-ups that are still running. */
  drain(): Promise<void> {
    return this.#backlog.drain()
  }

  open(name: string): LogReader {
    const { reading, verifier, trust } = this.#options
    const verdicts = new LoggedVerdicts(verifier, trust)
    const options: LogOptions = {
      ...reading,
      skimmer: this.#skimmer,
      onSkimmed: (skimmed) => this.#takeSkimmed(skimmed),
      onSample: (requests) => verdicts.learn(requests),
    }
    const log: LogReader = new LogReader(name, options, (entry, text) => this.#take(entry, text, log, verdicts))
    this.#narrowing.repeats?.startFile()
    this.logs.push(log)
    this.#verdicts.set(log, verdicts)
    return log
  }

  /** Returns how many of the requests count. */
  #takeSkimmed(skimmed: Skimmed): number {
    const { filter, repeats } = this.#narrowing
    filter?.addSkimmed(skimmed)
    for (const address of skimmed.addresses) this.#options.denyList?.addVisitor(address)
    return skimmed.inScope - (repeats?.countAmong(skimmed.hashes) ?? 0)
  }

  /** Returns whether the request counts. */
  #take(entry: RequestEntry, text: string, log: LogReader, verdicts: LoggedVerdicts): boolean {
    const { filter, repeats } = this.#narrowing
    const { userAgent, judged } = entry
    // A line with no such field says nothing about who sent it.
    const sender = judged || userAgent === undefined ? 'ignored' : this.#senderOf(userAgent)
    const isRecord = judged !== undefined || (sender === 'person' ? mayBeReferral(text) : sender !== 'ignored')
    const request = isRecord || filter ? entry.request() : undefined
    if (request) log.days.add(request.time)
    else log.days.addUndated(text)
    if (!judged) this.#tellDenyList(request, entry, sender)

    if (request && filter && !filter.keeps(request)) return false
    if (isRecord ? repeats?.has(text) : repeats?.hasVisitor(text)) return false
    if (!request || !isRecord) return true

    if (judged) this.#addVisit(judged, text)
    else if (typeof sender === 'string') this.#addReferral(request, text)
    else if (sender.claim) this.#addClaim(sender.claim, userAgent as string, request, text, verdicts)
    else this.#addOtherBot(sender.bot, userAgent as string, request, text)
    return true
  }

  /** A record of which the sink already has the line is left out. */
  #idOf(text: string): number | undefined | typeof KNOWN_LINE {
    const { idOf } = this.#narrowing
    return idOf && (idOf(text) ?? KNOWN_LINE)
  }

  #addVisit(visit: JudgedRequest, text: string): void {
    const { keepsAllVisits, crawlers } = this.#options
    if (!keepsAllVisits && !crawlers.enabled.some(({ id }) => id === visit.verdict.crawler.id)) return
    const lineId = this.#idOf(text)
    if (lineId !== KNOWN_LINE) this.#queue(visit, lineId)
  }

  #addClaim(claim: Claim, userAgent: string, request: LoggedRequest, text: string, verdicts: LoggedVerdicts): void {
    const lineId = this.#idOf(text)
    if (lineId !== KNOWN_LINE) this.#queue(verdicts.judge(claim, userAgent, request), lineId)
  }

  #queue(pending: Pending, lineId: number | undefined): void {
    this.#batch.push(lineId === undefined ? pending : Object.assign(pending, { lineId }))
  }

  #addReferral(request: LoggedRequest, text: string): void {
    const referral = referralOf(request)
    if (!referral) return
    const lineId = this.#idOf(text)
    if (lineId !== KNOWN_LINE) this.#sink.addReferral(Object.assign(referral, { lineId }))
  }

  #addOtherBot(name: string, userAgent: string, request: LoggedRequest, text: string): void {
    const lineId = this.#idOf(text)
    if (lineId === KNOWN_LINE) return
    const { time, bytes } = request
    const sample = clip(userAgent, MAX_USER_AGENT_LENGTH)
    this.#sink.addOtherBot({ time, host: siteOf(request), name, userAgent: sample, bytes, lineId })
  }

  /** A visitor outside the filter still keeps its address off the list. */
  #tellDenyList(request: LoggedRequest | undefined, entry: RequestEntry, sender: Sender): void {
    const { denyList, trust } = this.#options
    if (!denyList) return
    const connection = loggedConnection(trust, request ?? (entry.addresses ?? entry.request)())
    denyList.addRequest(
      connection,
      findClient(trust, connection),
      typeof sender === 'object' && sender.claim !== undefined,
    )
  }
}
