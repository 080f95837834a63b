// The little that the adapter needs of Next.js's types, so that building it does not install Next.js.
// The published declarations import the real ones, and the integration builds check them.
declare module 'next/server.js' {
  export interface NextRequest extends Request {}
  export interface NextFetchEvent {
    waitUntil(work: Promise<unknown>): void
  }
}
