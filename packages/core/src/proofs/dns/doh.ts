import {
  checkFunction,
  checkKeys,
  checkSecureUrl,
  dnsError,
  isDefiniteNo,
  isRecord,
  type KeysOf,
  LATE,
  type RecordType,
  readText,
  SECOND,
  within,
} from '../../shared/index.ts'
import { type NameServer, type Resolver, SERVER } from './name-server.ts'

export interface DohOptions {
  /** A service that speaks the JSON form. Default `https://dns.google/resolve`. */
  url?: string | undefined
  fetch?: typeof fetch | undefined
}

const KEYS: KeysOf<DohOptions> = { url: true, fetch: true }
const TYPE_NAMES: Record<number, string> = { 1: 'A', 2: 'NS', 5: 'CNAME', 6: 'SOA', 12: 'PTR', 28: 'AAAA' }
const NO_ERROR = 0
const NXDOMAIN = 3
const MAX_BYTES = 100_000
/** Only for direct calls. A verifier applies its own deadline. */
const DIRECT_TIMEOUT_MS = 10 * SECOND

/** DNS over HTTPS. The service learns the address of each claimed crawler that is looked up. */
export function dohResolver(options: DohOptions = {}): Resolver {
  checkKeys('the options of dohResolver', options, KEYS)
  if (options.url !== undefined) checkSecureUrl('the url of dohResolver', options.url)
  checkFunction('the fetch of dohResolver', options.fetch)
  const server = dohServer(options)

  const method = (type: RecordType) => async (name: string) => {
    const { records, cancel } = server.send(type, name)
    const answer = await within(DIRECT_TIMEOUT_MS, records).finally(cancel)
    if (answer === LATE) throw dnsError('ETIMEOUT', name)
    return answer as string[]
  }
  const resolver = { resolvePtr: method('PTR'), resolve4: method('A'), resolve6: method('AAAA') }
  return Object.defineProperty(resolver, SERVER, { value: server })
}

export function dohServer({ url = 'https://dns.google/resolve', fetch: send }: DohOptions): NameServer {
  async function request(type: RecordType, name: string, signal: AbortSignal): Promise<unknown> {
    const target = new URL(url)
    target.searchParams.set('name', name)
    target.searchParams.set('type', type)
    try {
      const response = await (send ?? fetch)(target.href, { headers: { accept: 'application/dns-json' }, signal })
      return JSON.parse(await readText(response, MAX_BYTES))
    } catch (cause) {
      // Never the cause's own code: ENOTFOUND for the service's host says nothing about the name.
      throw dnsError('ECONNREFUSED', name, cause)
    }
  }

  return {
    name: new URL(url).host,
    url: send ? undefined : url,
    send(type, name) {
      const abort = new AbortController()
      const records = request(type, name, abort.signal).then((reply) => recordsIn(reply, type, name))
      return { records, cancel: () => abort.abort() }
    },
  }
}

function recordsIn(reply: unknown, type: RecordType, name: string): string[] {
  const { Status, TC, Answer, Authority } = isRecord(reply) ? reply : ({} as Record<string, unknown>)
  if (Status === NXDOMAIN) throw dnsError('ENOTFOUND', name)
  if (Status !== NO_ERROR) throw dnsError('ESERVFAIL', name)

  const [answers, authority] = [Answer ?? [], Authority ?? []]
  if (TC === true || !isSection(answers) || !isSection(authority)) throw dnsError('EBADRESP', name)
  // By type, because the CNAMEs that lead to a record are listed too.
  const records = answers.filter((answer) => typeOf(answer) === type)
  if (records.length > 0) return records.map(({ data }) => data.replace(/\.$/, ''))

  const empty = { hasCname: answers.map(typeOf).includes('CNAME'), authority: authority.map(typeOf) }
  throw dnsError(isDefiniteNo(empty) ? 'ENODATA' : 'EBADRESP', name)
}

interface DohRecord {
  type: number
  data: string
}

const typeOf = ({ type }: DohRecord): string => TYPE_NAMES[type] ?? 'other'

const isSection = (section: unknown): section is DohRecord[] =>
  Array.isArray(section) &&
  section.every((record) => isRecord(record) && typeof record.type === 'number' && typeof record.data === 'string')
