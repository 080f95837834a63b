import { setImmediate } from 'node:timers/promises'
import { type JudgedRequest, siteOf } from '../../core/src/gate/index.ts'
import { findClient } from '../../core/src/proxies/index.ts'
import { messageOf } from '../../core/src/shared/index.ts'
import { asUtf8, bytesOf, nameOf, sizeOf, unpacked } from '../../files/src/index.ts'
import {
  type Block,
  type FastPath,
  hashOf,
  type LoggedRequest,
  type LogOptions,
  LogReader,
  loggedConnection,
  memoized,
  type RequestEntry,
  remembering,
  type Skimmed,
} from '../../logs/src/index.ts'
import { clip, warn } from '../../terminal/src/index.ts'
import { Backlog } from './backlog.ts'
import type { RequestFilter } from './filter.ts'
import { LoggedVerdicts } from './logged-verdicts.ts'
import type { JudgingOptions } from './options.ts'
import { MAX_USER_AGENT_LENGTH } from './other-bots.ts'
import { mayBeReferral, referralOf } from './referrals.ts'
import type { Repeats } from './repeats.ts'
import { type Sender, senderFinder } from './senders.ts'
import { fastPathFor, type SkimSettings } from './skimming/settings.ts'
import { SkimPool } from './skimming/skim-pool.ts'
import type { TrafficSink } from './traffic.ts'

interface Narrowing {
  filter?: RequestFilter | undefined
  repeats?: Repeats | undefined
  /** Gives a record's line its id, by its hash. A line that gets none is left out. */
  idOf?: ((hash: number) => number | undefined) | undefined
}

const withId = <Found extends object>(record: Found, lineId: number | undefined): Found =>
  lineId === undefined ? record : Object.assign(record, { lineId })

const hashIn = ({ hash }: RequestEntry, text: () => string): number => hash ?? hashOf(text())

/** Reads logs, judges their requests, and hands the records to a sink. */
export class LogJudge {
  readonly logs: LogReader[] = []
  readonly #options: JudgingOptions
  readonly #narrowing: Narrowing
  readonly #sink: TrafficSink
  readonly #senderOf: (userAgent: string) => Sender
  /** The fast path gives the same string each time, which knows its hash. */
  readonly #senderOfRead: (userAgent: string) => Sender
  readonly #skimSettings: SkimSettings
  readonly #fastPath: FastPath
  readonly #pool: SkimPool
  readonly #backlog: Backlog
  readonly #verdicts = new WeakMap<LogReader, LoggedVerdicts>()
  /** A long line is joined from several blocks. */
  #joinedLength = 0

  constructor(options: JudgingOptions, sink: TrafficSink, narrowing: Narrowing = {}) {
    this.#options = options
    this.#narrowing = narrowing
    this.#sink = sink
    this.#senderOf = remembering(senderFinder(options.crawlers, options.guarded))
    this.#senderOfRead = memoized(this.#senderOf)
    const { crawlers, guarded, reading, denyList, threads } = options
    this.#skimSettings = {
      ...narrowing.filter?.skimNeeds,
      addresses: denyList !== undefined,
      hashes: narrowing.repeats !== undefined,
      rowHashes: (narrowing.repeats ?? narrowing.idOf) !== undefined,
      rows: crawlers.table.rows,
      enabled: crawlers.enabled,
      guarded: guarded.enabled,
      encoding: reading.encoding,
      zoneName: reading.zone.name,
    }
    this.#fastPath = fastPathFor(this.#skimSettings, this.#senderOf, (error) =>
      warn(`WebAssembly cannot run here (${messageOf(error)}). Reading takes longer, with the same result.`),
    )
    this.#pool = new SkimPool(this.#skimSettings, threads)
    this.#backlog = new Backlog((request) => {
      sink.addClaim(request)
      options.denyList?.addClaim(request.verdict)
    })
  }

  async readFile(path: string): Promise<void> {
    const log = this.open(nameOf(path))
    const onCutShort = (): void => {
      log.isCutShort = true
    }
    await this.read(log, unpacked(bytesOf(path, this.#pool.readBuffers), path, onCutShort), sizeOf(path))
    await this.end(log)
  }

  /** `size` is how many bytes there are at least. */
  async read(log: LogReader, bytes: AsyncIterable<Buffer>, size: number): Promise<void> {
    await this.#pool.expect(size)
    const utf8 = asUtf8(bytes, this.#options.reading.encoding)
    for await (const block of this.#pool.blocksFor(log, utf8)) await this.push(log, block)
  }

  async push(log: LogReader, block: Block): Promise<void> {
    log.push(block)
    this.#joinedLength += block.bytes.length
    await this.#passOn()
    if (block.bytes.includes('\n')) this.#joinedLength = 0
    await this.#sink.keepUp?.()
    // Gives the event loop a turn, so that DNS answers arrive.
    await setImmediate()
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
    return this.#backlog.endBatch(this.#joinedLength)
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
      fastPath: this.#fastPath,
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
    if (!repeats) return skimmed.inScope
    const repeated = repeats.countAmong(skimmed.hashes)
    this.#skimSettings.hashes = repeats.comparesVisitors
    return skimmed.inScope - repeated
  }

  /** Returns whether the request counts. */
  #take(entry: RequestEntry, text: () => string, log: LogReader, verdicts: LoggedVerdicts): boolean {
    const { filter, repeats } = this.#narrowing
    const { userAgent, judged, isRead } = entry
    const sender = this.#senderIn(entry)
    const isBot = judged !== undefined || typeof sender !== 'string'
    const mayBeSent = sender === 'person' && (isRead || mayBeReferral(text()))
    const request = isBot || mayBeSent || filter || isRead ? entry.request() : undefined
    if (request) log.days.add(request.time)
    else log.days.addUndated(text())
    if (!judged) this.#tellDenyList(request, entry, sender)
    if (request && filter && !filter.keeps(request)) return false

    const referral = request && mayBeSent ? referralOf(request) : undefined
    if (!request || !(isBot || referral)) return !(repeats?.comparesVisitors && repeats.hasVisitor(hashIn(entry, text)))
    if (repeats?.has(hashIn(entry, text))) return false
    if (judged && !this.#keepsVisit(judged)) return true
    const { idOf } = this.#narrowing
    const lineId = idOf?.(hashIn(entry, text))
    // The sink already has the line.
    if (idOf && lineId === undefined) return true

    if (referral) this.#sink.addReferral(withId(referral, lineId))
    else if (judged) this.#backlog.add(withId(judged, lineId))
    else if (typeof sender === 'string') return true
    else if (sender.claim) this.#backlog.add(withId(verdicts.judge(sender.claim, userAgent as string, request), lineId))
    else this.#addOtherBot(sender.bot, userAgent as string, request, lineId)
    return true
  }

  #senderIn({ userAgent, judged, isRead, isVisitor }: RequestEntry): Sender {
    if (isVisitor) return 'person'
    // A line with no such field says nothing about who sent it.
    if (judged || userAgent === undefined) return 'ignored'
    return isRead ? this.#senderOfRead(userAgent) : this.#senderOf(userAgent)
  }

  #keepsVisit({ verdict }: JudgedRequest): boolean {
    const { keepsAllVisits, crawlers } = this.#options
    return keepsAllVisits || crawlers.enabled.some(({ id }) => id === verdict.crawler.id)
  }

  #addOtherBot(name: string, userAgent: string, request: LoggedRequest, lineId: number | undefined): void {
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
