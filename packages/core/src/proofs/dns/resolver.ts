import {
  checkKeys,
  checkMethods,
  checkStrings,
  isRecord,
  METHODS,
  type NativeDns,
  nativeDns,
  parseAddress,
  wrongOption,
} from '../../shared/index.ts'
import { dohServer } from './doh.ts'
import { type NameServer, type Resolver, SERVER } from './name-server.ts'

/** Compiles the `dns` option. The result is called for each look-up, since the system's servers can change. */
export function nameServersFor(option: unknown = {}): () => NameServer[] {
  const methods = Object.values(METHODS)
  if (isRecord(option) && methods.some((method) => method in option)) {
    checkMethods('dns', option, methods)
    const servers = [serverBehind(option as unknown as Resolver)]
    return () => servers
  }
  if (!isRecord(option)) throw wrongOption('dns', option, 'Give { servers }, a resolver or false.')
  checkKeys('dns', option, { servers: true })
  if (option.servers === undefined) return defaultServers()
  checkStrings('dns.servers', option.servers, '127.0.0.1:53')
  const dns = nativeDns
  if (!dns) throw wrongOption('dns.servers', option.servers, 'On this runtime, use dns: dohResolver({ url }).')
  const servers = option.servers.map((text) => nativeServer(dns, toServerAddress('an entry of dns.servers', text)))
  return () => servers
}

function defaultServers(): () => NameServer[] {
  const dns = nativeDns
  if (dns?.isDefault()) return () => dns.systemServers().map((address) => nativeServer(dns, address))
  const servers = [dohServer({})]
  return () => servers
}

const nativeServer = (dns: NativeDns, address: string): NameServer => ({
  name: address,
  send: (type, name) => dns.send(address, type, name),
})

/** Names the source of answers in a valid `dns` option. Returns nothing where they come through a user's function. */
export function resolverId(option: object | false = {}): string | undefined {
  const isResolver = option && METHODS.PTR in option
  return isResolver ? serverBehind(option as Resolver).url : JSON.stringify(option)
}

export function serverBehind(resolver: Resolver & { [SERVER]?: NameServer }): NameServer {
  return (
    resolver[SERVER] ?? {
      name: 'the resolver',
      send: (type, name) => ({ records: resolver[METHODS[type]](name) }),
    }
  )
}

export function toServerAddress(optionName: string, text: string): string {
  const address = parseAddress(text)
  const port = Number(/^(?:\[.*\]|[\d.]+):(\d+)$/.exec(text.trim())?.[1] ?? 53)
  if (!address || port === 0) {
    throw wrongOption(optionName, text, "Give an IP address with an optional port, such as '127.0.0.1:53'.")
  }
  return address.family === 4 ? `${address.text}:${port}` : `[${address.text}]:${port}`
}
