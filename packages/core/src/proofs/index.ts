// The two kinds of evidence on an address: the operators' lists, and DNS.

export { type CacheOptions, createEntries } from './dns/cache.ts'
export { DnsChecker } from './dns/checker.ts'
export { type DohOptions, dohResolver } from './dns/doh.ts'
export { type DnsEvidence, type Host, isConfirmed, isSettled, toHostName } from './dns/evidence.ts'
export { type NameServer, type Resolver, SERVER } from './dns/name-server.ts'
export { nameServersFor, resolverId, serverBehind, toServerAddress } from './dns/resolver.ts'
export { compileListSettings, ListCatalog, type ListSettings, type RangesOptions } from './ranges/catalog.ts'
export { type ListCopy, nextCopy } from './ranges/copy.ts'
export { downloadList } from './ranges/download.ts'
export type { AddressList } from './ranges/list.ts'
export { checkSnapshot, copyIn, type RangeSnapshot, toSnapshotEntry } from './ranges/snapshot.ts'
