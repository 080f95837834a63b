import { type JudgedRequest, type RequestRecord, schemeOf, siteOf } from '../../../core/src/gate/index.ts'
import { detached } from '../../../core/src/shared/index.ts'
import { type Decoder, decoderFor } from '../../../files/src/index.ts'
import {
  type Arrival,
  arrivalOf,
  hashOf,
  type LineCounts,
  type LogOptions,
  LogReader,
  type RequestEntry,
} from '../../../logs/src/index.ts'
import { type FilterCounts, keeps, noFilterCounts } from '../filter.ts'
import { RecordedTime, SEES, type Span, sightOf } from '../recorded-time.ts'
import type { Scope } from '../scope.ts'
import type { Sender, SenderFinder } from '../senders.ts'

/** What a run needs to know of its lines, besides the requests of bots and referrals. */
export interface SiftNeeds {
  scope: Scope
  /** Which lines need a hash, by which a repeat is known. */
  hashes: 'none' | 'kept' | 'all'
  /** A deny list must know the address of every line. */
  arrivals: boolean
}

/** A request that will be counted. A visit brings the verdict that it got at the time. */
export interface KeptRequest extends RequestRecord, Arrival {
  sender: Sender | { kind: 'visit'; visit: JudgedRequest }
  hash: number
}

/** All that is left of one piece of a log. It is plain data, so that it can pass between threads. */
export interface Sifted {
  lineCounts: LineCounts
  filterCounts: FilterCounts
  kept: KeptRequest[]
  visitorHashes: number[]
  recorded: Span[]
  /** What its lines with no time could see. */
  seesUndated: number
  /** Each different one, with whether it came with a claim. */
  arrivals: [Arrival, isClaim: boolean][]
  /** The arrivals of the log's first lines, in the piece in which those were read. */
  sample: Arrival[] | undefined
}

/** A short text dies young, and costs the garbage collector nothing. */
const DECODED_AT_ONCE = 64_000

/** Reads one log, keeps the requests of bots and referrals, and only counts the rest. Any thread can run it. */
export class Sifter {
  readonly reader: LogReader
  /** The host of the lines that name none. */
  readonly site: string | undefined
  readonly #needs: SiftNeeds
  readonly #senderOf: SenderFinder
  readonly #encoding: string | undefined
  #decode: Decoder | undefined
  #piece = newPiece()

  constructor(name: string, site: string | undefined, reading: LogOptions, needs: SiftNeeds, senderOf: SenderFinder) {
    this.site = site
    this.#needs = needs
    this.#encoding = reading.encoding
    this.#senderOf = senderOf
    this.reader = new LogReader(name, reading, {
      onRequest: (entry, text) => this.#sift(entry, text),
      onSample: (requests) => {
        this.#piece.sample = requests.map(arrivalOf)
      },
    })
  }

  /** Reads more of the log, and gives all that was found since the last call. */
  sift(bytes: Buffer = Buffer.alloc(0)): Sifted {
    for (let at = 0; at < bytes.length; at += DECODED_AT_ONCE) {
      this.#decode ??= decoderFor(bytes, this.#encoding)
      this.reader.push(this.#decode(bytes.subarray(at, at + DECODED_AT_ONCE)))
    }
    const { recorded, arrivals, ...found } = this.#piece
    this.#piece = newPiece()
    return {
      ...found,
      lineCounts: this.reader.takeCounts(),
      recorded: recorded.spans(),
      arrivals: [...arrivals.values()],
    }
  }

  #sift({ userAgent, request, judged: visit }: RequestEntry, text: string): void {
    const { scope, hashes, arrivals } = this.#needs
    const piece = this.#piece
    const { time } = request
    const host = siteOf(request) ?? this.site
    // A line with no field for the user agent says nothing about who sent it.
    const sender = visit
      ? ({ kind: 'visit', visit } as const)
      : userAgent === undefined
        ? undefined
        : this.#senderOf(userAgent, request)

    const sees =
      sightOf(request) | (visit ? SEES.visits : SEES.otherBots) | (request.referrer === undefined ? 0 : SEES.referrals)
    if (time === undefined) piece.seesUndated |= sees
    else piece.recorded.add(host, sees, time)
    // A visitor outside the scope still keeps its address off a deny list.
    if (arrivals && !visit) this.#noteArrival(arrivalOf(request), sender?.kind === 'crawler')
    if (!keeps(scope, time, host, piece.filterCounts)) return
    if (!sender) {
      if (hashes === 'all') piece.visitorHashes.push(hashOf(text))
      return
    }
    const { peer, forwardedFor, headers } = sender.kind === 'crawler' ? arrivalOf(request) : NO_ARRIVAL
    piece.kept.push({
      sender,
      hash: hashes === 'none' ? 0 : hashOf(text),
      time,
      method: own(request.method),
      scheme: schemeOf(request),
      host: own(host),
      target: own(request.target),
      status: request.status,
      bytes: request.bytes,
      durationMs: request.durationMs,
      peer: own(peer),
      forwardedFor: own(forwardedFor),
      headers,
    })
  }

  #noteArrival(arrival: Arrival, isClaim: boolean): void {
    const { peer, forwardedFor, headers } = arrival
    this.#piece.arrivals.set(`${isClaim} ${peer} ${forwardedFor} ${headers && JSON.stringify(headers)}`, [
      arrival,
      isClaim,
    ])
  }
}

const NO_ARRIVAL: Arrival = {}

/** What is kept gets copies of its texts, so that nothing later holds on to the log. */
const own = (text: string | undefined): string | undefined => text && detached(text)

const newPiece = () => ({
  filterCounts: noFilterCounts(),
  kept: [] as KeptRequest[],
  visitorHashes: [] as number[],
  recorded: new RecordedTime(),
  seesUndated: 0,
  arrivals: new Map<string, Sifted['arrivals'][number]>(),
  sample: undefined as Sifted['sample'],
})
