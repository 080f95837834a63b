import Counter from 'prom-client/lib/counter.js'
import Gauge from 'prom-client/lib/gauge.js'
import Registry from 'prom-client/lib/registry.js'
import { selectorsOf } from '../../core/src/crawlers/index.ts'
import type { Visit } from '../../core/src/gate/index.ts'
import { type Action, allSites, siteFor } from '../../core/src/policy/index.ts'
import { SECOND, siteName, type Warning, within } from '../../core/src/shared/index.ts'
import {
  type ClaimedVerdict,
  createDnsCheck,
  type SpoofedReason,
  type UnverifiableReason,
} from '../../core/src/verify/index.ts'
import type { Checker, ServeGate } from './checker.ts'
import type { Reloader } from './reloader.ts'

const VISITOR = { crawler: 'none', status: 'unclaimed', action: 'pass' }
/** A visitor writes the host, so only one that `sites` names, or that a verified crawler asked for, gets series. */
const MAX_LEARNED_HOSTS = 100
const OTHER_HOSTS = 'other'
const MAX_DNS_WAIT_MS = SECOND

/** The proofs and reasons that a live request can get. */
const REASONS_BY_STATUS = {
  verified: ['ranges', 'dns', 'signature'],
  spoofed: ['no-ptr', 'wrong-host', 'forward-mismatch', 'not-in-ranges'] satisfies SpoofedReason[],
  unverifiable: [
    'no-client-address',
    'untrusted-proxy',
    'dns-timeout',
    'dns-error',
    'overloaded',
    'no-fresh-ranges',
    'inconclusive',
    'no-method',
    'not-checked',
    'bad-signature',
  ] satisfies UnverifiableReason[],
}

type Series = [status: ClaimedVerdict['status'], action: Action]

const WITH_NO_RULE: Series[] = [
  ['verified', 'pass'],
  ['spoofed', 'block'],
  ['unverifiable', 'pass'],
]
const BY_RULES: Series[] = [
  ['verified', 'refuse'],
  ['verified', 'limit'],
  ['spoofed', 'refuse'],
  ['unverifiable', 'refuse'],
  ['unverifiable', 'limit'],
]

export class Metrics {
  readonly #registry = new Registry()
  readonly contentType: string = this.#registry.contentType
  readonly #requests = this.#counter(
    'requests',
    'Checked requests, by the claimed crawler, the verdict, and what block mode does',
    ['crawler', 'status', 'action'],
  )
  readonly #byHost = this.#counter('host_claims', 'Claims by the host that they asked for', [
    'host',
    'status',
    'action',
  ])
  readonly #byReason = this.#counter('verdicts', 'Claims by their proof, or by why they have none', [
    'status',
    'reason',
  ])
  readonly #listAge = this.#gauge('list_age_seconds', 'The age of each list of addresses that is loaded', ['url'])
  readonly #dnsUp = this.#gauge('dns_up', 'Whether DNS passed its last test')
  readonly #configOk = this.#gauge('config_ok', 'Whether the last reload succeeded')
  readonly #configTime = this.#gauge('config_loaded_timestamp_seconds', 'When the settings in use were read')
  readonly #checker: Checker
  readonly #reloader: Reloader
  readonly #learnedHosts = new Set<string>()
  #known: { gate: ServeGate; dnsProblem: () => Promise<Warning | undefined> } | undefined
  /** Most requests are these, so they are added to the counter only when it is read. */
  #newVisitors = 0

  constructor(checker: Checker, reloader: Reloader) {
    this.#checker = checker
    this.#reloader = reloader
    this.#dnsUp.set(1)
    for (const [status, reasons] of Object.entries(REASONS_BY_STATUS)) {
      for (const reason of reasons) this.#byReason.inc({ status, reason }, 0)
    }
  }

  countVisitor(): void {
    this.#newVisitors++
  }

  countVisit({ verdict, action, host = '' }: Visit): void {
    const { status } = verdict
    this.#requests.inc({ crawler: verdict.crawler.id, status, action })
    this.#byHost.inc({ host: this.#labelOf(host, status === 'verified'), status, action })
    this.#byReason.inc({ status, reason: verdict.status === 'verified' ? verdict.via : verdict.reason })
  }

  async text(): Promise<string> {
    const { gate } = this.#checker
    if (this.#known?.gate !== gate) {
      this.#known = { gate, dnsProblem: createDnsCheck(gate.judge) }
      this.#startAtZero(gate)
    }
    // A slow test must not hold up the scrape. Its result shows in a later one.
    await within(
      MAX_DNS_WAIT_MS,
      this.#known.dnsProblem().then((problem) => this.#dnsUp.set(problem ? 0 : 1)),
    )
    this.#requests.inc(VISITOR, this.#newVisitors)
    this.#newVisitors = 0
    this.#listAge.reset()
    for (const { url, fetchedAt } of gate.judge.lists.loaded())
      this.#listAge.set({ url }, Math.round((Date.now() - Date.parse(fetchedAt)) / SECOND))
    this.#configOk.set(this.#reloader.failure ? 0 : 1)
    this.#configTime.set(Math.round(this.#reloader.loadedAt / SECOND))
    return this.#registry.metrics()
  }

  /** Prometheus sees no increase in a series that is born with its first count. */
  #startAtZero({ judge, policy }: ServeGate): void {
    for (const crawler of judge.settings.crawlers.enabled) {
      const isRuled = allSites(policy).some(
        ({ rules, robots }) => robots.enforced || selectorsOf(crawler).some((key) => rules.has(key)),
      )
      for (const [status, action] of [...WITH_NO_RULE, ...(isRuled ? BY_RULES : [])]) {
        if (crawler.pools.length > 0 || status === 'unverifiable')
          this.#requests.inc({ crawler: crawler.id, status, action }, 0)
      }
    }
    for (const host of [OTHER_HOSTS, ...policy.sites.keys()]) this.#addHost(host)
  }

  #addHost(host: string): void {
    for (const [status, action] of [...WITH_NO_RULE, ...BY_RULES]) this.#byHost.inc({ host, status, action }, 0)
  }

  #labelOf(host: string, isVerified: boolean): string {
    const name = siteFor(this.#checker.gate.policy, host).name ?? siteName(host)
    if (this.#learnedHosts.has(name) || this.#checker.gate.policy.sites.has(name)) return name
    if (!isVerified || this.#learnedHosts.size >= MAX_LEARNED_HOSTS || !/^[\w.-]+$/.test(name)) return OTHER_HOSTS
    this.#learnedHosts.add(name)
    this.#addHost(name)
    return name
  }

  #counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `botvouch_${name}_total`, help, labelNames, registers: [this.#registry] })
  }

  #gauge(name: string, help: string, labelNames: string[] = []): Gauge {
    return new Gauge({ name: `botvouch_${name}`, help, labelNames, registers: [this.#registry] })
  }
}
