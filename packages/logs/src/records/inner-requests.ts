// CDNs also log their own inner hops. Such a line repeats a visitor's request, with the same address and user agent.

const is =
  (word: string) =>
  (value: unknown): boolean =>
    String(value).toLowerCase() === word

/** By key: whether its value marks an inner hop. */
const MARKS: Record<string, (value: unknown) => boolean> = {
  // Cloudflare
  ClientRequestSource: (value) => value !== '' && !is('eyeball')(value),
  WorkerSubrequest: is('true'),
  fastly_is_edge: is('false'),
  // Azure Front Door
  'properties.isReceivedFromClient': is('false'),
}
const MARK_ENTRIES = Object.entries(MARKS)
export const INNER_KEYS: string[] = Object.keys(MARKS)

export const isInnerRequest = (valueAt: (key: string) => unknown): boolean =>
  MARK_ENTRIES.some(([key, marks]) => {
    const value = valueAt(key)
    return value !== undefined && marks(value)
  })
