import { isRecord, type Store, wrongOption } from '../../core/src/shared/index.ts'

interface NodeRedisClient {
  get(key: string): Promise<unknown>
  pSetEx(key: string, ttlMs: number, value: string): Promise<unknown>
  isReady?: boolean
}

interface IoRedisClient {
  get(key: string): Promise<unknown>
  psetex(key: string, ttlMs: number, value: string): Promise<unknown>
  status?: string
}

/** The part of MULTI that the clients share. ioredis and Upstash write `pexpire`, and node-redis `pExpire`. */
interface Transaction {
  incr(key: string): Transaction
  pExpire?(key: string, ttlMs: number): Transaction
  pexpire?(key: string, ttlMs: number): Transaction
  exec(): Promise<unknown[] | null>
}

const IOREDIS_OFFLINE = ['reconnecting', 'close', 'end']

/** A store on your node-redis, ioredis or Upstash client. Connecting it, closing it and its `error` events stay with you. */
export function redisStore(client: NodeRedisClient | IoRedisClient): Store {
  const either = (client ?? {}) as Partial<NodeRedisClient & IoRedisClient & { multi(): Transaction }>
  const setWithTtl = either.pSetEx ?? either.psetex
  if (typeof either.get !== 'function' || typeof setWithTtl !== 'function') {
    throw wrongOption(
      'the client of redisStore',
      client,
      'Give a node-redis, ioredis or Upstash client, not a promise of one.',
    )
  }

  // While Redis is away, both clients would queue commands without limit.
  function checkConnected(): void {
    if (either.isReady === false || IOREDIS_OFFLINE.includes(either.status ?? ''))
      throw new Error('Redis is not connected')
  }

  // In one transaction, so that no count is ever left without an expiry.
  async function increment(key: string, ttlMs: number): Promise<number> {
    checkConnected()
    const transaction = (either as { multi(): Transaction }).multi().incr(key)
    const expire = transaction.pExpire ?? transaction.pexpire
    expire?.call(transaction, key, Math.ceil(ttlMs))
    const [reply] = (await transaction.exec()) ?? []
    // ioredis gives each reply as an error and a value.
    const [error, count] = Array.isArray(reply) ? reply : [null, reply]
    if (error) throw error
    return Number(count)
  }

  return {
    ...(either.multi && { increment }),
    async get(key) {
      checkConnected()
      const value = await client.get(key)
      // Upstash's client parses JSON, and node-redis can be set to return a Buffer.
      return isRecord(value) && !ArrayBuffer.isView(value) ? JSON.stringify(value) : value?.toString()
    },
    async set(key, value, ttlMs) {
      checkConnected()
      return setWithTtl.call(client, key, Math.ceil(ttlMs), value)
    },
  }
}
