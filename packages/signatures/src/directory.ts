import {
  DAY,
  type Deadline,
  deadlineIn,
  HOUR,
  isRecent,
  LATE,
  MINUTE,
  messageOf,
  readText,
  SECOND,
  timeLeft,
  type WaitUntil,
  type Warn,
  type Warning,
  within,
} from '../../core/src/shared/index.ts'
import type { LoadedDirectory } from '../../core/src/verify/index.ts'
import { keysIn, type PublicKey } from './keys.ts'
import { CLOCK_SKEW_SECONDS } from './signature-input.ts'
import type { Signer } from './signers.ts'

const DOWNLOAD_TIMEOUT_MS = 10 * SECOND
/** While a directory fails, its keys may have been withdrawn, so the last good ones are not used for ever. */
const KEYS_LIFE_MS = 7 * DAY
const WITHDRAWN = [404, 410]
const MAX_BYTES = 100_000
const HEADERS = {
  accept: 'application/http-message-signatures-directory+json, application/json',
  'user-agent': 'botvouch (crawler verification)',
}
/** The private half of this key is printed in RFC 9421, so anyone can sign with it. */
const RFC_TEST_KEY = 'poqkLGiymh_W0uP6PZFw-dvez3QJT5SolqXBCW38r0U'

interface DirectoryState {
  keys: PublicKey[]
  fetchedAt?: number
  attemptedAt?: number
  running?: { done: Promise<void>; deadline: Deadline } | undefined
  /** The warning about the last download, if that failed. */
  lastFailure?: string | undefined
}

/** One signer's published keys. A good reply replaces all of them. */
export class Directory {
  readonly signer: Signer
  readonly url: string
  state: DirectoryState = { keys: [] }
  readonly #fetch: typeof fetch | undefined

  constructor(signer: Signer, send: typeof fetch | undefined) {
    this.signer = signer
    this.url = signer.directoryUrl
    this.#fetch = send
  }

  /** There are several while a signer replaces a key under the same id. */
  keysFor(keyId: string): PublicKey[] {
    if (!isRecent(this.state.fetchedAt, KEYS_LIFE_MS)) return []
    const [now, skew] = [Date.now(), CLOCK_SKEW_SECONDS * SECOND]
    return this.state.keys.filter(
      ({ thumbprint, kid, notBefore, expires }) =>
        (keyId === thumbprint || keyId === kid) &&
        now >= notBefore - skew &&
        now <= expires + skew &&
        !(this.signer.isBuiltIn && thumbprint === RFC_TEST_KEY),
    )
  }

  /** Starts a download if one is due. Returns it only if a request with these keys must wait for it. */
  awaitKeys(keyIds: string[], warn: Warn, waitUntil?: WaitUntil): Promise<void> | undefined {
    const { fetchedAt, lastFailure } = this.state
    if (!keyIds.some((keyId) => this.keysFor(keyId).length > 0)) return this.download(warn, waitUntil)
    const download = this.refresh(warn, waitUntil)
    // After a day the key may have been withdrawn. In an outage, waiting again would only slow the real signer.
    return isRecent(fetchedAt, DAY) || lastFailure ? undefined : download
  }

  refresh(warn: Warn, waitUntil?: WaitUntil): Promise<void> | undefined {
    return isRecent(this.state.fetchedAt, HOUR) ? undefined : this.download(warn, waitUntil)
  }

  problem(): Warning | undefined {
    const message = this.state.lastFailure
    return message ? { code: 'directory-failed', message } : undefined
  }

  loaded(): LoadedDirectory | undefined {
    const { fetchedAt, keys } = this.state
    return fetchedAt ? { url: this.url, fetchedAt: new Date(fetchedAt).toISOString(), keys: keys.length } : undefined
  }

  /** Once a minute at most, because any stranger can cause it with a signature that fails. */
  download(warn: Warn, waitUntil: WaitUntil | undefined): Promise<void> | undefined {
    const { state } = this
    // The deadline is needed on Workers, where a download never ends if its request ends first.
    if (state.running && timeLeft(state.running.deadline) > 0) return state.running.done
    if (isRecent(state.attemptedAt, MINUTE)) return undefined
    state.attemptedAt = Date.now()
    const done = this.#replaceKeys(warn)
    state.running = { done, deadline: deadlineIn(DOWNLOAD_TIMEOUT_MS) }
    waitUntil?.(done)
    return done
  }

  async #replaceKeys(warn: Warn): Promise<void> {
    const { state } = this
    try {
      const keys = await downloadKeys(this.url, this.#fetch)
      state.keys = keys ?? []
      if (!keys) throw new Error('the signer has withdrawn its directory')
      state.fetchedAt = Date.now()
      state.lastFailure = undefined
    } catch (cause) {
      const outlook =
        state.keys.length > 0 ? 'The earlier keys are used until they are 7 days old.' : 'Its signatures prove nothing.'
      state.lastFailure = `Could not update the keys at ${this.url}: ${messageOf(cause)}. ${outlook} Check that outbound HTTPS to that host is allowed.`
      warn('directory-failed', state.lastFailure, { subject: this.url, cause })
    }
    state.running = undefined
  }
}

/** Returns nothing if the directory is gone. */
async function downloadKeys(url: string, send: typeof fetch = fetch): Promise<PublicKey[] | undefined> {
  const abort = new AbortController()
  const request = async (): Promise<string | undefined> => {
    // Whoever a redirect led to would choose the keys.
    const response = await send(url, { headers: HEADERS, redirect: 'manual', signal: abort.signal })
    if (response.redirected) throw new Error('it redirects')
    return WITHDRAWN.includes(response.status) ? undefined : readText(response, MAX_BYTES)
  }
  try {
    const text = await within(DOWNLOAD_TIMEOUT_MS, request(), { background: true })
    if (text === LATE) throw new Error(`no whole reply came within ${DOWNLOAD_TIMEOUT_MS / SECOND} seconds`)
    return text === undefined ? undefined : await keysIn(text)
  } finally {
    abort.abort()
  }
}
