import type { HostTest } from '../../crawlers/index.ts'
import {
  type Address,
  type Deadline,
  deadlineIn,
  LATE,
  MINUTE,
  timeLeft,
  type Warn,
  type Warning,
  within,
} from '../../shared/index.ts'
import { Canary, canaryFailure, KNOWN_HOSTS, type KnownHost } from './canary.ts'
import { type DnsEvidence, failed, isConfirmed, isSettled } from './evidence.ts'
import { lookUp } from './look-up.ts'
import type { NameServer } from './name-server.ts'
import { DnsSession } from './session.ts'

export interface ClientOptions {
  servers: () => NameServer[]
  /** The names that are worth resolving. */
  wanted: HostTest
  timeoutMs: number
  /** A batch has many addresses to ask about, so it must not wait for a dead resolver each time. */
  batch: boolean
  warn: Warn
  onQuery: () => void
}

const MAX_HEAD_START_MS = 500
const MAX_RESEND_MS = 400
/** Single failures are normal: many impostors have a broken reverse zone. */
const FAILURES_BEFORE_WARNING = 10
const DEAD_RESOLVER_PAUSE_MS = 5 * MINUTE

const isUsable = (evidence: DnsEvidence): boolean => isSettled(evidence) || evidence.hosts.some(isConfirmed)

/** Asks the DNS servers in turn, and takes the first answer that is complete and passes the canary. */
export class DnsClient {
  readonly #options: ClientOptions
  readonly #canaries = new Map<string, Canary>()
  #lastGoodServer: string | undefined
  #failuresInARow = 0
  #resolverTest: Promise<void> | undefined
  #deadUntil: Deadline = 0

  constructor(options: ClientOptions) {
    this.#options = options
  }

  /** Takes no longer than `timeoutMs`, and ends at the deadline if that comes first. */
  async gather(address: Address, deadline: Deadline): Promise<DnsEvidence> {
    if (this.#resolverTest) await this.#resolverTest
    if (timeLeft(this.#deadUntil) > 0) return failed('dns-timeout')
    const session = this.#openSession(deadline)
    const evidence = await this.#askInTurn(address, session).finally(() => session.close())
    this.#failuresInARow = evidence.failure ? this.#failuresInARow + 1 : 0
    if (this.#failuresInARow < FAILURES_BEFORE_WARNING || timeLeft(this.#deadUntil) > 0) return evidence

    if (this.#options.batch && evidence.failure === 'dns-timeout') {
      this.#resolverTest ??= this.#giveUpIfDead()
    } else {
      const message = `The last ${FAILURES_BEFORE_WARNING} DNS look-ups failed, so crawlers at unlisted addresses are unverifiable. Check the resolver, or choose another DNS server.`
      this.#options.warn('dns-failing', message)
    }
    return evidence
  }

  /** The canary tells a dead resolver from impostors whose own DNS is silent. */
  async #giveUpIfDead(): Promise<void> {
    const [host] = KNOWN_HOSTS[4] as [KnownHost]
    const passed = await Promise.all(this.#options.servers().map((server) => this.#canaryFor(server, host).check()))
    this.#failuresInARow = 0
    this.#resolverTest = undefined
    if (passed.includes(true)) return
    this.#deadUntil = deadlineIn(DEAD_RESOLVER_PAUSE_MS)
    const message =
      'DNS does not answer, so it is not asked again for five minutes, and crawlers at unlisted addresses are unverifiable. Check the resolver, or choose another DNS server.'
    this.#options.warn('dns-failing', message)
  }

  #openSession(deadline: Deadline = Infinity): DnsSession {
    const { timeoutMs } = this.#options
    const resendMs = Math.min(MAX_RESEND_MS, timeoutMs / 2)
    return new DnsSession(Math.min(deadline, deadlineIn(timeoutMs)), resendMs, this.#options.onQuery)
  }

  /** The next server joins in when the one before has failed, or has used up its head start. */
  async #askInTurn(address: Address, session: DnsSession): Promise<DnsEvidence> {
    const isLastGood = ({ name }: NameServer): number => Number(name === this.#lastGoodServer)
    const servers = [...this.#options.servers()].sort((a, b) => isLastGood(b) - isLastGood(a))
    const headStartMs = Math.min(MAX_HEAD_START_MS, timeLeft(session.deadline) / (servers.length + 1))
    const attempts = new Map<NameServer, Promise<[NameServer, DnsEvidence]>>()
    let firstFailure: DnsEvidence | undefined

    while (servers.length > 0 || attempts.size > 0) {
      const next = servers.shift()
      if (next)
        attempts.set(
          next,
          this.#askOne(next, address, session).then((evidence) => [next, evidence]),
        )
      const earliest = Promise.race(attempts.values())
      const outcome = await (servers.length > 0 ? within(headStartMs, earliest) : earliest)
      if (outcome === LATE) continue

      const [server, evidence] = outcome
      if (isUsable(evidence)) {
        this.#lastGoodServer = server.name
        return evidence
      }
      attempts.delete(server)
      firstFailure ??= evidence
    }
    return firstFailure ?? failed('dns-error')
  }

  async #askOne(server: NameServer, address: Address, session: DnsSession): Promise<DnsEvidence> {
    const recoveries = (): number =>
      this.#canariesFor(server, address).reduce((sum, canary) => sum + canary.recoveries, 0)
    const recoveriesBefore = recoveries()
    const evidence = await lookUp((type, name) => session.ask(server, type, name), address, this.#options.wanted)
    if (server.skipCanary || evidence.failure) return evidence
    // A confirmed name is nearly always a real crawler's, so the canary is skipped until the name counts against the address.
    if (evidence.hosts.some(isConfirmed)) return { ...evidence, uncheckedServer: server }

    const passed = await Promise.race([this.passesCanary(server, address), session.closed])
    if (passed !== true) return { ...evidence, failedCanary: true }
    return recoveries() === recoveriesBefore ? evidence : this.#askOne(server, address, session)
  }

  /** Whether the server tells the truth about addresses of this family. */
  async passesCanary(server: NameServer, address: Address): Promise<boolean> {
    const results = await Promise.all(this.#canariesFor(server, address).map((canary) => canary.check()))
    return results.every(Boolean)
  }

  hasFailedCanary(server: NameServer, address: Address): boolean {
    return this.#canariesFor(server, address).some(({ isFailing }) => isFailing)
  }

  /** Runs every canary. One good server is enough, since look-ups move on to it. */
  async findProblem(): Promise<Warning | undefined> {
    const servers = this.#options.servers()
    if (servers.some(({ skipCanary }) => skipCanary)) return undefined
    const hosts = KNOWN_HOSTS[6]
    const passes = (host: KnownHost) => Promise.all(servers.map((server) => this.#canaryFor(server, host).check()))
    const results = await Promise.all(hosts.map(passes))
    const unconfirmed = hosts.find((_, index) => !results[index]?.includes(true))
    const names = servers.map(({ name }) => name).join(', ')
    return unconfirmed && { code: 'dns-unreliable', message: canaryFailure(names, unconfirmed.address) }
  }

  #canariesFor(server: NameServer, { family }: Address): Canary[] {
    return KNOWN_HOSTS[family].map((host) => this.#canaryFor(server, host))
  }

  #canaryFor(server: NameServer, host: KnownHost): Canary {
    const key = `${server.name} ${host.address.text}`
    const canary = this.#canaries.get(key) ?? new Canary(server, host, () => this.#openSession(), this.#options.warn)
    this.#canaries.set(key, canary)
    return canary
  }
}
