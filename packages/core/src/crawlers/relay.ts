import type { Pool } from './crawler.ts'
import { compileMasks, type HostTest } from './host-masks.ts'

/** Google's fetchers. It also relays visitors from these addresses, as Firebase Hosting does. */
export const RELAY_POOL: Pool = {
  list: 'https://developers.google.com/static/crawling/ipranges/user-triggered-fetchers-google.json',
  hosts: ['google-proxy-*.google.com'],
}

export const isRelayHost: HostTest = compileMasks(RELAY_POOL.hosts ?? [])
