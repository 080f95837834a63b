// Reads Signature-Input and Signature-Agent, to find the signatures that are worth a check.
import { type InnerList, type Item, isInnerList, parseDictionary, parseItem, Token } from 'structured-headers'
import { DAY, SECOND } from '../../core/src/shared/index.ts'

export const CLOCK_SKEW_SECONDS = 60
const KEY_SET_TYPES = ['directory', 'jwks_uri']
const MAX_LIFE_SECONDS = DAY / SECOND

/** A signature whose parameters and coverage meet Web Bot Auth's rules. */
export interface SignatureInput {
  label: string
  keyId: string
  /** The signature's entry in Signature-Input. */
  member: InnerList
  /** The names of the components that it covers. */
  components: string[]
  /** The agents that it covers, as they are written. */
  agents: string[]
}

/** Throws if a header is malformed. */
export function readSignatureInputs(signatureInput: string, signatureAgent: string): SignatureInput[] {
  const agents = agentsIn(signatureAgent)
  return [...parseDictionary(signatureInput)].flatMap(([label, member]) => {
    if (!isInnerList(member) || !hasValidParameters(member)) return []
    const [covered, parameters] = member
    const components = covered.map(([name]) => String(name))
    if (!components.includes('@authority') && !components.includes('@target-uri')) return []
    return {
      label,
      member,
      keyId: parameters.get('keyid') as string,
      components,
      agents: coveredAgents(covered, agents, label),
    }
  })
}

const isInteger = (value: unknown): value is number => Number.isInteger(value)

function hasValidParameters([, parameters]: InnerList): boolean {
  const { tag, keyid, alg = 'ed25519', created, expires } = Object.fromEntries(parameters)
  if (tag !== 'web-bot-auth' || alg !== 'ed25519' || typeof keyid !== 'string') return false
  if (!isInteger(created) || !isInteger(expires)) return false
  const now = Math.floor(Date.now() / SECOND)
  const life = expires - created
  return (
    life >= 0 && life <= MAX_LIFE_SECONDS && created <= now + CLOCK_SKEW_SECONDS && expires >= now - CLOCK_SKEW_SECONDS
  )
}

/** By their keys. Older drafts send one agent with no key, and some signers leave out its quotes. */
function agentsIn(header: string): Map<string, string> {
  const isSingle = /^(?:"|https?:)/i.test(header)
  const members: [string, Item | InnerList][] = isSingle ? [['', parseItem(header)]] : [...parseDictionary(header)]
  return new Map(
    members.flatMap(([key, [value, parameters]]) => {
      const isText = typeof value === 'string' || value instanceof Token
      return isText && KEY_SET_TYPES.includes(String(parameters.get('type') ?? 'directory'))
        ? [[key, String(value)]]
        : []
    }),
  )
}

function coveredAgents(covered: Item[], agents: Map<string, string>, label: string): string[] {
  return covered
    .filter(([name]) => name === 'signature-agent')
    .flatMap(([, parameters]) => (parameters.has('key') ? [String(parameters.get('key'))] : [label, ...agents.keys()]))
    .flatMap((key) => agents.get(key) ?? [])
}
