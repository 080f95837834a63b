import { type HostTest, isRelayHost } from '../../crawlers/index.ts'
import {
  type Address,
  type Deadline,
  isCdnHost,
  LATE,
  type MaybePromise,
  type Store,
  type TimeLimit,
  timeLeft,
  type Warn,
  type Warning,
  within,
} from '../../shared/index.ts'
import { type CacheEntry, EvidenceCache, type EvidenceCacheOptions } from './cache.ts'
import { type ClientOptions, DnsClient } from './client.ts'
import { type DnsEvidence, failed, isConfirmed, isSettled } from './evidence.ts'
import { LookUpQueue, type Ticket } from './queue.ts'
import { EvidenceStore } from './store.ts'

/** Requests wait this much longer than a look-up runs, so that they get its partial result. */
const WAITER_SLACK_MS = 10

type CheckerOptions = EvidenceCacheOptions &
  Omit<ClientOptions, 'wanted'> & { store: Store | undefined; onCacheHit: () => void }

/** Finds the DNS evidence on an address: in the cache, in a look-up under way, in the store, or from DNS. */
export class DnsChecker {
  readonly #cache: EvidenceCache
  readonly #onCacheHit: () => void
  readonly #client: DnsClient
  readonly #store: EvidenceStore | undefined
  readonly #wanted: HostTest
  readonly #warn: Warn
  readonly #queue: LookUpQueue
  readonly #underWay = new Map<string, { evidence: Promise<DnsEvidence>; deadline: Deadline }>()

  constructor(options: CheckerOptions) {
    this.#wanted = (name) => options.isPoolHost(name) || isCdnHost(name) || isRelayHost(name)
    this.#warn = options.warn
    this.#onCacheHit = options.onCacheHit
    this.#queue = new LookUpQueue(options)
    this.#cache = new EvidenceCache(options)
    this.#client = new DnsClient({ ...options, wanted: this.#wanted })
    this.#store = options.store && new EvidenceStore(options.store, options.warn)
  }

  cached(address: Address): DnsEvidence | undefined {
    const evidence = this.#cache.get(address.text)
    return evidence && this.#isEnough(evidence) ? evidence : undefined
  }

  /** Evidence that was gathered for other crawlers may leave a name unresolved that these need. */
  #isEnough({ hosts }: DnsEvidence): boolean {
    return !hosts.some(
      ({ name, resolvesBack, failure }) => resolvesBack === undefined && !failure && this.#wanted(name),
    )
  }

  evidenceOn(address: Address, limit: TimeLimit): MaybePromise<DnsEvidence> {
    const cached = this.cached(address)
    if (cached) {
      this.#onCacheHit()
      return cached
    }
    return this.#await(address, limit, this.#store)
  }

  #await(address: Address, limit: TimeLimit, source: EvidenceStore | undefined): MaybePromise<DnsEvidence> {
    if (timeLeft(limit.deadline) <= 0) return failed('dns-timeout')
    const shared = this.#join(address) ?? this.#start(address, limit, source)
    if (!shared) return this.#overloaded()
    return within(timeLeft(limit.deadline) + WAITER_SLACK_MS, shared).then((evidence) =>
      evidence === LATE ? failed('dns-timeout') : evidence,
    )
  }

  /** Runs the canary that was skipped for a confirmed name, before that name counts against the address. */
  async afterCanary(address: Address, evidence: DnsEvidence, limit: TimeLimit): Promise<DnsEvidence> {
    const server = evidence.uncheckedServer
    if (server === 'unknown') return this.#await(address, limit, undefined)
    if (server && (await within(timeLeft(limit.deadline), this.#client.passesCanary(server, address))) !== true) {
      return { ...evidence, uncheckedServer: undefined, failedCanary: true }
    }
    // In place, so that the cached evidence is checked only once.
    evidence.uncheckedServer = undefined
    return evidence
  }

  findProblem(): Promise<Warning | undefined> {
    return this.#client.findProblem()
  }

  #join({ text }: Address): Promise<DnsEvidence> | undefined {
    const lookUp = this.#underWay.get(text)
    return lookUp && timeLeft(lookUp.deadline) > 0 ? lookUp.evidence : undefined
  }

  #start(address: Address, limit: TimeLimit, source: EvidenceStore | undefined): Promise<DnsEvidence> | undefined {
    // On Workers a look-up never ends if its request ends first. The map is in order of age.
    for (const [ip, { deadline }] of limit.deadline < Infinity ? this.#underWay : []) {
      if (timeLeft(deadline) > 0) break
      this.#underWay.delete(ip)
    }
    const ticket = this.#queue.enter(address, limit.deadline)
    if (!ticket) return undefined

    // The cache key is copied, because V8 keeps the whole header in memory for as long as a slice of it.
    const ip = [...address.text].join('')
    const find = async (): Promise<DnsEvidence> =>
      this.#adopt(ip, await source?.read(ip, limit.deadline)) ?? this.#lookUp(ip, address, ticket, limit)
    const evidence = find().finally(() => {
      this.#queue.leave(ticket)
      if (this.#underWay.get(ip)?.evidence === evidence) this.#underWay.delete(ip)
    })
    this.#underWay.set(ip, { evidence, deadline: limit.deadline })
    limit.waitUntil?.(evidence)
    return evidence
  }

  async #lookUp(
    ip: string,
    address: Address,
    ticket: Ticket,
    { deadline, waitUntil }: TimeLimit,
  ): Promise<DnsEvidence> {
    if (!(await this.#queue.turn(ticket))) return this.#overloaded()

    const evidence = await this.#client.gather(address, deadline)
    const checkedAt = Date.now()
    const entry = { evidence, checkedAt, expiresAt: checkedAt + this.#cache.ttlOf(evidence) }
    this.#cache.set(ip, entry)
    const writing = this.#store && this.#isWorthSharing(evidence, address) && this.#store.write(ip, entry)
    if (writing) waitUntil?.(writing)
    return evidence
  }

  #isWorthSharing(evidence: DnsEvidence, address: Address): boolean {
    const server = evidence.uncheckedServer
    if (typeof server === 'object' && this.#client.hasFailedCanary(server, address)) return false
    // A process with other crawlers may need one of the names that were left out.
    return isSettled(evidence) && !evidence.truncated
  }

  #adopt(ip: string, entry: CacheEntry | undefined): DnsEvidence | undefined {
    if (!entry || !this.#isEnough(entry.evidence)) return undefined
    const { evidence } = entry

    // The writer's clock may be ahead of ours.
    const checkedAt = Math.min(entry.checkedAt, Date.now())
    const expiresAt = Math.min(entry.expiresAt, checkedAt + this.#cache.ttlOf(evidence))
    if (expiresAt <= Date.now()) return undefined
    // The writer ran no canary for a confirmed name.
    if (evidence.hosts.some(isConfirmed)) evidence.uncheckedServer = 'unknown'
    this.#cache.set(ip, { evidence, checkedAt, expiresAt })
    return evidence
  }

  #overloaded(): DnsEvidence {
    const message =
      'More new addresses claim to be crawlers than DNS can check in time, so some are unverifiable. Listed and cached crawlers are unaffected. If it lasts, check the resolver or limit requests in front of the app.'
    this.#warn('overloaded', message)
    return failed('overloaded')
  }
}
