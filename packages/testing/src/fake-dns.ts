import { type Resolver, SERVER, serverBehind, toHostName } from '../../core/src/proofs/index.ts'
import { type Address, reverseName } from '../../core/src/shared/index.ts'

export interface FakeHost {
  address: Address
  name: string
}

/** Each address has its name, and the name resolves back. */
export function resolverOver(hosts: FakeHost[]): Resolver {
  const addressesOf = (family: 4 | 6) => async (asked: string) =>
    hosts
      .filter(({ address, name }) => address.family === family && toHostName(name) === asked)
      .map(({ address }) => address.text)

  const resolver: Resolver = {
    resolvePtr: async (asked) => hosts.filter(({ address }) => reverseName(address) === asked).map(({ name }) => name),
    resolve4: addressesOf(4),
    resolve6: addressesOf(6),
  }
  return Object.assign(resolver, { [SERVER]: { ...serverBehind(resolver), skipCanary: true } })
}
