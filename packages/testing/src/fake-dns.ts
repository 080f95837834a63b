import { type Resolver, SERVER, serverBehind, toHostName } from '../../core/src/proofs/index.ts'
import { type Address, reverseName } from '../../core/src/shared/index.ts'

export interface FakeHost {
  address: Address
  name: string
}

/** The words that play an outage, with the codes of Node's errors. */
export const OUTAGES: ReadonlyMap<string, string> = new Map([
  ['dns-error', 'ESERVFAIL'],
  ['dns-timeout', 'ETIMEOUT'],
])

/** Each address has its name, and the name resolves back. */
export function resolverOver(hosts: FakeHost[]): Resolver {
  const addressesOf = (family: 4 | 6) => async (asked: string) =>
    hosts
      .filter(({ address, name }) => address.family === family && toHostName(name) === asked)
      .map(({ address }) => address.text)

  const resolver: Resolver = {
    async resolvePtr(asked) {
      const names = hosts.filter(({ address }) => reverseName(address) === asked).map(({ name }) => name)
      const code = OUTAGES.get(names[0] ?? '')
      if (code) throw Object.assign(new Error(`${code} ${asked}`), { code })
      return names
    },
    resolve4: addressesOf(4),
    resolve6: addressesOf(6),
  }
  return Object.assign(resolver, { [SERVER]: { ...serverBehind(resolver), skipCanary: true } })
}
