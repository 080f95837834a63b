import type { Connection } from '../proxies/index.ts'
import type { MaybePromise, WaitUntil } from '../shared/index.ts'

export type Mode = 'report' | 'block'

/** How an adapter shows its framework's request to the gate. `Context` is whatever else comes with the request. */
export interface RequestReader<Request, Context> {
  /** Takes a name in lower case. It is called for every request, so it must be cheap. */
  header(request: Request, name: string): string | undefined
  /** The path and query, or the whole URL. It must be cheap too. Without it, the gate publishes no robots.txt. */
  target?(request: Request): string | undefined
  /** The adapter can change the site's own answer, so it can add the rules to the site's robots.txt. */
  seesAnswer?: boolean
  /** Called only for a request that the gate must look into. */
  facts(request: Request, context: Context): MaybePromise<RequestFacts>
}

export interface RequestFacts extends Connection {
  method: string
  /** The path and query, or the whole URL. */
  target: string
  host: string | undefined
  /** The route's own mode, where the framework has settings for each route. */
  mode?: Mode | 'off' | undefined
  waitUntil?: WaitUntil | undefined
  /** Where a proxy waits for the gate's answer: how long that may take. */
  maxWaitMs?: number
  /** What the user must do if `peer` is missing, where the adapter knows. */
  missingPeerFix?: string
  /** Where the adapter sees the response: resolves when it has ended or the client has left. */
  watchResponse?: (() => Promise<ResponseFacts>) | undefined
  /** Where the adapter sees the response: keeps it out of caches, whatever the app sets. */
  forbidCaching?: (() => void) | undefined
}

export interface ResponseFacts {
  /** Absent where the adapter never sees the response, or the client left before it began. */
  statusCode?: number
  /** The size of the body, as it was sent. */
  bytes?: number
  durationMs?: number
}
