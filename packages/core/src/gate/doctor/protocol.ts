// What `botvouch doctor` and an adapter say to each other. They may be of different releases, so only add to it.
import { GUARD_HEADERS, PLATFORM_HEADERS, type TrustProxy } from '../../proxies/index.ts'
import type { Health } from '../../shared/index.ts'

export const TOKEN_HEADER = 'botvouch-doctor'
/** The value of this header is a `DoctorQuestion`. */
export const QUESTION_HEADER = 'botvouch-doctor-question'

/** `health` adds the checks that take time. `refusal` asks for the status 403, which caches treat in their own way. */
export type DoctorQuestion = 'health' | 'refusal'

/** Any text can be a token, so the header carries it percent-encoded. */
export const encodeToken = (token: string): string => encodeURIComponent(token)

/** What the app saw of a request. */
export interface DoctorAnswer {
  botvouchDoctor: 1
  /** New in each answer, so an id that comes twice came from a cache. */
  id: string
  /** The address that the app takes for the client's. */
  address?: string | undefined
  peer?: string | undefined
  /** The user agent, and the headers that can name a client. */
  headers: Record<string, string>
  trustProxy?: TrustProxy | undefined
  hasIpOption: boolean
  /** What to do if there is no address. */
  addressFix: string
  /** Absent if a proxy cannot wait for it. The checks go on, so the doctor asks again. */
  health?: Health
  /** DNS confirms that the address is a CDN's edge or Google's relay. */
  isProxyByName?: boolean
}

/** Every header from which an app may take the client's address. */
export const ADDRESS_HEADERS: readonly string[] = [
  ...new Set(['x-forwarded-for', ...GUARD_HEADERS, ...PLATFORM_HEADERS.values(), 'cf-connecting-ipv6', 'x-client-ip']),
]
