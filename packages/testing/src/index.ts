import { builtInTable, selectCrawlers } from '../../core/src/crawlers/index.ts'
import { isRecord, parseAddress, wrongOption } from '../../core/src/shared/index.ts'
import { createVerifier, type Verifier, type VerifierOptions } from '../../core/src/verify/index.ts'
import { type FakeHost, OUTAGES, resolverOver } from './fake-dns.ts'
import { fetchOver } from './fake-lists.ts'

export { type FakeSigner, fakeSigner } from './fake-signer.ts'

const NAME_FIX = "Give a crawler's id, a host name with its domain, 'dns-error' or 'dns-timeout'."
const EXAMPLE = "{ '66.249.66.1': 'crawl-66-249-66-1.googlebot.com', '192.0.2.1': 'gptbot' }"

/**
 * The real verifier over made-up evidence, for your tests. It does no I/O. Give each address a host name,
 * which then resolves back, or a crawler's id, which makes it one of that crawler's addresses.
 * `'dns-error'` or `'dns-timeout'` plays a DNS outage for that address.
 *
 * @example botvouch({ verifier: fakeVerifier({ '66.249.66.1': 'googlebot', '192.0.2.1': 'gptbot' }) })
 */
export function fakeVerifier(names: Record<string, string> = {}, options: Omit<VerifierOptions, 'dns'> = {}): Verifier {
  if (!isRecord(names)) throw wrongOption('the names of fakeVerifier', names, `Give an object such as ${EXAMPLE}.`)
  if ('dns' in options) throw new TypeError('botvouch: fakeVerifier brings its own dns. Remove that option.')
  const { table } = selectCrawlers(builtInTable(), options.crawlers)
  const hosts: FakeHost[] = []
  const listed: [list: string, ip: string][] = []
  const ids: string[] = []

  for (const [ip, name] of Object.entries(names)) {
    const address = parseAddress(ip)
    if (!address) throw wrongOption('an address of fakeVerifier', ip, `Map addresses to names, as in ${EXAMPLE}.`)
    if (typeof name !== 'string') throw wrongOption(`the name of ${ip}`, name, NAME_FIX)
    const crawler = table.get(name.toLowerCase())
    if (!crawler) {
      // A word with no dot is a misspelt id far more often than a host.
      if (!name.includes('.') && name !== 'localhost' && !OUTAGES.has(name))
        throw wrongOption(`the name of ${ip}`, name, NAME_FIX)
      hosts.push({ address, name })
      continue
    }
    const [{ list, hosts: [mask] = [] } = {}] = crawler.pools
    if (mask) hosts.push({ address, name: hostNameFor(mask) })
    else if (list && options.ranges !== false) listed.push([list, address.text])
    else
      throw wrongOption(
        `the crawler of ${ip}`,
        name,
        'It has no host name and no list in use, so nothing can verify it.',
      )
    ids.push(crawler.id)
  }

  const given = options.ranges || undefined
  const fixedLists = isRecord(given) ? { ...given, refresh: false } : (given ?? false)
  return createVerifier({
    ...options,
    crawlers: options.crawlers ?? ['google', ...ids],
    ranges: listed.length > 0 ? { fetch: fetchOver(listed, given?.snapshot) } : fixedLists,
    dns: resolverOver(hosts),
  })
}

const hostNameFor = (mask: string): string => mask.replace(/^\./, 'fake.').replaceAll('*', 'fake')
