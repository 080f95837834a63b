import { escapeRegExp } from '../shared/index.ts'

/** Tests a well-formed host name in lower case. */
export type HostTest = (name: string) => boolean

export function compileMasks(masks: readonly string[]): HostTest {
  if (masks.length === 0) return () => false
  const patterns = masks.map((mask) => {
    const labels = mask.toLowerCase().split('*').map(escapeRegExp).join('[^.]*')
    return mask.startsWith('.') ? labels : `^${labels}`
  })
  const pattern = new RegExp(`(?:${patterns.join('|')})$`)
  return (name) => pattern.test(name)
}

const MASK = /^\.?[\w*-]+(?:\.[\w*-]+)*$/
const REGISTRY = /^(?:ac|co|com|edu|go|gob|gov|ltd|ne|net|nom|or|org|plc)\.[a-z]{2}$/

/** The part of a host name that its owner registered: `yandex.com`, or `example.co.uk`. */
export function registeredDomain(name: string): string {
  const lastLabels = (count: number): string => name.split('.').slice(-count).join('.')
  return lastLabels(REGISTRY.test(lastLabels(2)) ? 3 : 2)
}

/** Domains under which any customer gets a name that resolves both ways. */
const RENTED_DOMAINS = [
  'amazonaws.com',
  'akamaitechnologies.com',
  'azure.com',
  'cloudapp.net',
  'cloudfront.net',
  'contaboserver.net',
  'googleusercontent.com',
  'linode.com',
  'linodeusercontent.com',
  'ovh.net',
  'vultrusercontent.com',
  'your-server.de',
]

/** Why a mask must not be used, if it must not. */
export function maskFault(mask: string): string | undefined {
  if (!MASK.test(mask)) return 'It is not a host name, or a pattern such as .example.com.'
  const fixedPart = mask
    .toLowerCase()
    .replace(/^.*\*[^.]*/, '')
    .replace(/^\./, '')
  if (!fixedPart.includes('.') || REGISTRY.test(fixedPart)) return 'Anyone can register a name that matches it.'
  const isOneHost = fixedPart.length === mask.length
  if (!isOneHost && RENTED_DOMAINS.some((domain) => `.${fixedPart}`.endsWith(`.${domain}`))) {
    return 'Every customer of that provider gets a name that matches it.'
  }
  return undefined
}
