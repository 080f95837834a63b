import { checkStrings, listFromText, wrongOption } from '../../core/src/shared/index.ts'

/** A forged signature costs one check for each. */
const MAX_HOSTS = 100

/** The `hosts` option, in the form that signers sign: lower case, Punycode, and no port 443. */
export function readHosts(option: unknown): readonly string[] {
  const hosts = listFromText(option)
  checkStrings('hosts', hosts, 'example.com')
  if (hosts.length > MAX_HOSTS) throw wrongOption('hosts', hosts, `Give ${MAX_HOSTS} names at most.`)
  return Object.freeze([...new Set(hosts.map(toAuthority))])
}

function toAuthority(host: string): string {
  if (/^[^\s/\\?#@*]+$/.test(host) && URL.canParse(`https://${host}`)) return new URL(`https://${host}`).host
  throw wrongOption('an entry of hosts', host, "Give one whole name with no scheme or path, such as 'www.example.com'.")
}
