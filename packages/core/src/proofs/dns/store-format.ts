// Version 1 of the stored format, as docs/scale.md describes it. Every later release must read it.

import { isRecord } from '../../shared/index.ts'
import type { CacheEntry } from './cache.ts'
import { type Host, toHostName } from './evidence.ts'

const MAX_LENGTH = 8192

export const keyFor = (ip: string): string => `botvouch:v1:dns:${ip}`

export function encodeEntry(ip: string, { evidence, checkedAt, expiresAt }: CacheEntry): string {
  const hosts = evidence.hosts.map(({ name, resolvesBack }) => ({ name, resolvesBack }))
  return JSON.stringify({ v: 1, ip, checkedAt, expiresAt, hasPtr: evidence.hasPtr, hosts })
}

export function decodeEntry(ip: string, value: unknown): CacheEntry {
  // Some clients, such as Upstash's, parse a JSON value before they return it.
  const text = typeof value === 'string' ? value : JSON.stringify(value)
  const json: unknown = text.length <= MAX_LENGTH ? JSON.parse(text) : undefined
  if (isRecord(json) && json.v === 1 && json.ip === ip) {
    const { checkedAt, expiresAt, hasPtr, hosts } = json
    const isDated = typeof checkedAt === 'number' && typeof expiresAt === 'number'
    if (isDated && typeof hasPtr === 'boolean' && Array.isArray(hosts) && hosts.every(isStoredHost)) {
      const named = hosts.map(({ name, resolvesBack }) => ({ name, resolvesBack }))
      return { checkedAt, expiresAt, evidence: { hasPtr, hosts: named } }
    }
  }
  throw new Error('it holds an unreadable value')
}

const isStoredHost = (host: unknown): host is Host =>
  isRecord(host) &&
  typeof host.name === 'string' &&
  toHostName(host.name) === host.name &&
  (host.resolvesBack === undefined || typeof host.resolvesBack === 'boolean')
