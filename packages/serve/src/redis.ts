import { type EventEmitter, once } from 'node:events'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { messageOf, SECOND, type Store, within } from '../../core/src/shared/index.ts'
import { redisStore } from '../../redis/src/index.ts'
import { warn } from '../../terminal/src/index.ts'

type Client = Parameters<typeof redisStore>[0] & EventEmitter & { connect(): Promise<unknown> }

interface Library {
  createClient(options: { url: string }): Client
  default: new (url: string, options: { lazyConnect: true }) => Client
}

const CLIENTS: Record<string, (library: Library, url: string) => Client> = {
  redis: (library, url) => library.createClient({ url }),
  ioredis: (library, url) => new library.default(url, { lazyConnect: true }),
}

const MAX_FIRST_CONNECT_MS = 2 * SECOND
const require = createRequire(import.meta.url)

/** Redis need not be up: checks work without it, and the client keeps trying. No message holds the URL's password. */
export async function connectRedis(url: string): Promise<Store> {
  if (!/^rediss?:\/\/./.test(url) || !URL.canParse(url)) {
    throw new Error('--redis is not the URL of a Redis server. Give one such as redis://127.0.0.1:6379')
  }
  const client = createClient(url)
  warnOfOutages(client)
  // Its failures come as `error` events too.
  client.connect().catch(() => {})
  await within(
    MAX_FIRST_CONNECT_MS,
    once(client, 'ready').catch(() => {}),
  )
  return redisStore(client)
}

function createClient(url: string): Client {
  for (const [name, create] of Object.entries(CLIENTS)) {
    const path = findPackage(name)
    if (path) return create(require(path), url)
  }
  throw new Error(
    '--redis needs the package redis or ioredis. Run "npm install redis" here, or where botvouch is installed',
  )
}

/** In the working folder first, because npx keeps botvouch in a folder of its own. */
function findPackage(name: string): string | undefined {
  try {
    return require.resolve(name, { paths: [process.cwd(), fileURLToPath(new URL('.', import.meta.url))] })
  } catch {
    return undefined
  }
}

function warnOfOutages(client: Client): void {
  let isDown = false
  client.on('ready', () => {
    isDown = false
  })
  client.on('error', (error: NodeJS.ErrnoException) => {
    if (!isDown) warn(`Redis failed: ${messageOf(error) || error.code}. Until it is back, this process counts alone.`)
    isDown = true
  })
}
