import { type Claim, createClassifier } from '../../../core/src/crawlers/index.ts'
import type { DnsEvidence, Host } from '../../../core/src/proofs/index.ts'
import { type Address, parseAddress, show } from '../../../core/src/shared/index.ts'
import { type BatchVerifier, type ClaimedVerdict, explain, type ListEvidence } from '../../../core/src/verify/index.ts'
import { readTextFile } from '../../../files/src/index.ts'
import { print, toJson } from '../../../terminal/src/index.ts'
import { type CommonFlags, crawlersIn } from '../flags.ts'
import { verifierFor } from '../verifier.ts'

const MAX_INPUT_BYTES = 10e6
const BATCH_SIZE = 1000
const EXIT_CODES = [
  ['spoofed', 1],
  ['unverifiable', 3],
] as const

export async function check(args: string[], flags: CommonFlags & { ua: string }): Promise<void> {
  const claim = createClassifier(crawlersIn(flags))(flags.ua)
  if (!claim)
    throw new Error(
      `the user agent ${show(flags.ua)} claims no enabled crawler. Give --ua one that "botvouch crawlers" lists`,
    )
  const verifier = await verifierFor(flags)
  const addresses = await addressesIn(args)

  const statuses = new Set<string>()
  for (let at = 0; at < addresses.length && process.stdout.writable; at += BATCH_SIZE) {
    const batch = addresses
      .slice(at, at + BATCH_SIZE)
      .map((address) => ({ address, answer: verifier.verify(claim, address) }))
    for (const { address, answer } of batch) {
      const verdict = await answer
      statuses.add(verdict.status)
      print(flags.json ? toJson(verdict) : describe(verdict, claim, address, verifier))
    }
  }
  process.exitCode = EXIT_CODES.find(([status]) => statuses.has(status))?.[1] ?? 0
}

async function addressesIn(args: string[]): Promise<Address[]> {
  const lines = args.includes('-') ? (await readTextFile('-', MAX_INPUT_BYTES)).split(/\r\n?|\n/) : []
  const piped = lines.flatMap((line, index) => {
    const text = line
      .replace(/#.*/s, '')
      .trim()
      .replace(/^"(.*)"$/, '$1')
    return text ? toAddress(text, ` on line ${index + 1} of standard input`) : []
  })
  const addresses = args.flatMap((arg) => (arg === '-' ? piped : toAddress(arg, '')))
  if (addresses.length === 0) throw new Error('standard input holds no address')
  return addresses
}

function toAddress(text: string, place: string): Address {
  const address = parseAddress(text)
  if (!address) throw new Error(`${show(text)}${place} is not an IP address`)
  return address
}

function describe(verdict: ClaimedVerdict, claim: Claim, address: Address, verifier: BatchVerifier): string {
  const how = verdict.status === 'verified' ? `via ${verdict.via}` : verdict.reason
  const heading = `${address.text}  ${verdict.status} (${how})`
  if (how === 'no-client-address') return `${heading}\n  It is not a public address, so it cannot be checked.`

  const { lists, dns } = verifier.evidenceFor(claim, address)
  const steps = [...lists.map((list) => `list     ${describeList(list)}`), ...(dns ? describeDns(dns) : [])]
  return [heading, ...steps, explain(verdict)].join('\n  ')
}

function describeList({ url, isLoaded, prefix, verifies }: ListEvidence): string {
  if (!isLoaded) return `no copy of ${url}`
  if (!prefix) return `not in ${url}`
  return `${prefix} is in ${url}${verifies ? '' : ', but the copy is too old to count'}`
}

function describeDns({ failure, hasPtr, hosts, failedCanary }: DnsEvidence): string[] {
  if (failure) return [`PTR      no answer (${failure})`]
  const names = hosts.flatMap((host) => [`PTR      ${host.name}`, `forward  ${describeForward(host)}`])
  const steps = names.length > 0 ? names : [`PTR      ${hasPtr ? 'not a well-formed host name' : 'none'}`]
  return failedCanary ? [...steps, 'DNS      also fails for a known Googlebot address, so it is not believed'] : steps
}

function describeForward({ failure, resolvesBack, addresses = [] }: Host): string {
  if (failure) return `no answer (${failure})`
  if (resolvesBack === undefined) return "not asked: the name is no crawler's"
  return `${addresses.join(', ') || 'no address'}${resolvesBack ? ', which matches' : ''}`
}
