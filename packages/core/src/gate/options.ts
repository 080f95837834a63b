import type { RobotsOptions, Rules, SiteOptions } from '../policy/index.ts'
import type { TrustProxy } from '../proxies/index.ts'
import { booleanFromText, checkBoolean, checkFunction, checkKeys, type KeysOf, wrongOption } from '../shared/index.ts'
import {
  type ClaimedVerdict,
  type Signatures,
  VERIFIER_KEYS,
  type Verifier,
  type VerifierOptions,
} from '../verify/index.ts'
import type { Mode } from './request-facts.ts'
import type { RefusalOptions } from './responses.ts'
import type { Visit } from './visit.ts'

export type Allow<Request> = string | readonly string[] | ((request: Request) => boolean | Promise<boolean>)

interface GateOptions<Request, AddressSource> {
  /** `'block'` answers spoofed requests with 403 and applies `rules`. It needs `trustProxy` or `ip`. Default `'report'`. */
  mode?: Mode | undefined
  /** What stands in front of the app: `false` for nothing, a hop count, or addresses, CIDRs and names. */
  trustProxy?: TrustProxy | undefined
  /**
   * Says that `trustProxy` covers every route to the app, so that an impostor who forges a forwarding
   * header is refused too. If a route is missing, real crawlers on it are refused. Default `false`.
   */
  strictProxy?: boolean | string | undefined
  /** Gives the client's address, instead of `trustProxy`. Anything but one address counts as none. */
  ip?: ((request: AddressSource) => string | string[] | null | undefined) | undefined
  /** Which crawlers to refuse or to limit, such as `{ 'ai-training': 'refuse' }`. They act only in block mode. */
  rules?: Rules | undefined
  /** Other rules and another robots.txt for some hosts. `*.example.com` covers subdomains. */
  sites?: Record<string, SiteOptions> | undefined
  /** Your own robots.txt, and whether to publish and to enforce it. */
  robots?: RobotsOptions | undefined
  /** The answer to a refused crawler. */
  refusal?: RefusalOptions | undefined
  /** The URL of your terms. Refusals and robots.txt link to it. */
  license?: string | undefined
  /** Requests that are checked but never turned away: addresses and CIDRs, or a test. */
  allow?: Allow<Request> | undefined
  /** Crawler ids or operators. A response to one of them, once verified, is marked so that no cache keeps it. */
  noCacheFor?: string | readonly string[] | undefined
  /** Verifies signed requests too: `webBotAuth({ hosts })` from `botvouch/signatures`. */
  signatures?: Signatures | undefined
  /** Called once for each request that claims a crawler. */
  onVisit?: ((visit: Visit) => void) | undefined
  /** Called for each such request as soon as it is judged, in the request's own async context. It is for traces and logs. */
  onVerdict?: ((verdict: ClaimedVerdict, request: Request) => void) | undefined
  /** Records every crawler, other bots and referrals: `openHistory()` from `botvouch/history`. */
  history?: { record(visit: Visit): void; close(): Promise<void> } | undefined
  /** A secret of 16 characters or more, with which `botvouch doctor` can test the set-up from outside. */
  doctorToken?: string | undefined
  /** A shared verifier, instead of the verifier's options. */
  verifier?: Verifier | undefined
}

export interface AdapterOptions<Request, AddressSource = Request>
  extends GateOptions<Request, AddressSource>,
    VerifierOptions {}

const GATE_KEYS: KeysOf<GateOptions<never, never>> = {
  mode: true,
  trustProxy: true,
  strictProxy: true,
  ip: true,
  rules: true,
  sites: true,
  robots: true,
  refusal: true,
  license: true,
  allow: true,
  noCacheFor: true,
  signatures: true,
  onVisit: true,
  onVerdict: true,
  history: true,
  doctorToken: true,
  verifier: true,
}

type AnyOptions = AdapterOptions<never>

export const ADAPTER_KEYS: KeysOf<AnyOptions> = { ...GATE_KEYS, ...VERIFIER_KEYS }

export function checkAdapterOptions(options: AnyOptions): void {
  checkKeys('the options', options, ADAPTER_KEYS)
  checkMode('mode', options.mode, options)
  checkBoolean('strictProxy', booleanFromText(options.strictProxy))
  checkFunction('ip', options.ip)
  checkFunction('onVisit', options.onVisit)
  checkFunction('onVerdict', options.onVerdict)
  if (options.ip && options.trustProxy !== undefined) {
    throw new TypeError('botvouch: ip and trustProxy both say where the address comes from. Keep one of them.')
  }
  const [ignored] = Object.keys(verifierOptionsIn(options))
  if (options.verifier !== undefined && ignored) {
    throw new TypeError(`botvouch: ${ignored} has no effect beside verifier. Pass it to createVerifier() instead.`)
  }
}

export function checkMode(name: string, mode: unknown, { trustProxy, ip }: AnyOptions): void {
  if (mode === undefined || mode === 'report') return
  if (mode !== 'block') throw wrongOption(name, mode, "Give 'report' or 'block'.")
  if (trustProxy === undefined && !ip) {
    throw new TypeError(
      `botvouch: ${name} 'block' needs trustProxy or ip, or a forgotten proxy could get the real crawler blocked. Set trustProxy to false if no proxy stands in front.`,
    )
  }
}

export const verifierOptionsIn = (options: AnyOptions): VerifierOptions =>
  Object.fromEntries(Object.entries(options).filter(([key, value]) => key in VERIFIER_KEYS && value !== undefined))
