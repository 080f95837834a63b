import { once } from 'node:events'
import type { Redis } from 'ioredis'
import { messageOf, SECOND, type Store, within } from '../../core/src/shared/index.ts'
import { redisStore } from '../../redis/src/index.ts'
import { warn } from '../../terminal/src/index.ts'

const MAX_FIRST_CONNECT_MS = 2 * SECOND

/** Redis need not be up: checks work without it, and the client keeps trying. No message holds the URL's password. */
export async function connectRedis(url: string): Promise<Store> {
  if (!/^rediss?:\/\/./.test(url) || !URL.canParse(url)) {
    throw new Error('--redis is not the URL of a Redis server. Give one such as redis://127.0.0.1:6379')
  }
  const client = new (await import('ioredis')).default.Redis(url, { lazyConnect: true })
  warnOfOutages(client)
  // A failure to connect also comes as an `error` event, where it is reported.
  client.connect().catch(() => {})
  await within(
    MAX_FIRST_CONNECT_MS,
    once(client, 'ready').catch(() => {}),
  )
  return redisStore(client)
}

function warnOfOutages(client: Redis): void {
  let isDown = false
  client.on('ready', () => {
    isDown = false
  })
  client.on('error', (error: NodeJS.ErrnoException) => {
    if (!isDown) warn(`Redis failed: ${messageOf(error) || error.code}. Until it is back, this process counts alone.`)
    isDown = true
  })
}
