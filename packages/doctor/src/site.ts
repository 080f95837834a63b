import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { request as httpRequest, type IncomingMessage } from 'node:http'
import { request as httpsRequest } from 'node:https'
import { isIP } from 'node:net'
import { Readable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  type DoctorAnswer,
  type DoctorQuestion,
  encodeToken,
  QUESTION_HEADER,
  TOKEN_HEADER,
} from '../../core/src/gate/index.ts'
import {
  type Address,
  type Deadline,
  deadlineIn,
  parseAddress,
  readText,
  SECOND,
  timeLeft,
} from '../../core/src/shared/index.ts'
import { isDoctorAnswer } from './answer.ts'

export const USER_AGENT = 'botvouch-doctor'

const REQUEST_TIMEOUT_MS = 10 * SECOND
/** The app's `health()` may take 15 seconds. */
const HEALTH_TIMEOUT_MS = 20 * SECOND
const RUN_TIMEOUT_MS = 60 * SECOND
const MAX_ANSWER_BYTES = 100_000
const MAX_REDIRECTS = 3

/** An array is sent as one line for each value. */
export type ProbeHeaders = Record<string, string | string[]>

export interface Reply {
  /** Absent unless an adapter answered. */
  answer?: DoctorAnswer | undefined
  status?: number | undefined
  location?: URL | undefined
  /** Why there was no reply at all. */
  error?: NodeJS.ErrnoException
  /** The two ends of the doctor's own connection. */
  localAddress?: Address | undefined
  remoteAddress?: Address | undefined
}

interface AskOptions {
  question?: DoctorQuestion
  /** The random part of the path. It is new for each request by default, so that no cache has the answer. */
  page?: string
}

export const randomPage = (): string => `botvouch-doctor-${randomBytes(12).toString('hex')}`

/** Sends the doctor's requests to one server. It never throws, and never sends the token anywhere else. */
export class Site {
  readonly url: URL
  readonly #token: string
  readonly #host: string
  readonly #deadline: Deadline = deadlineIn(RUN_TIMEOUT_MS)
  #urlOf: (page: string) => URL

  /** `host` is the name to ask the server for, where that is not the URL's. */
  constructor(url: URL, token: string, host: string = url.host) {
    this.url = url
    this.#token = encodeToken(token)
    this.#host = host
    this.#urlOf = (page) => Object.assign(new URL(url), { pathname: url.pathname.replace(/\/?$/, `/${page}`) })
  }

  /** The first request. A redirect that keeps the origin and the random page, as for a language, applies from then on. */
  async connect(): Promise<Reply> {
    for (let redirects = 0; ; redirects++) {
      const page = randomPage()
      const reply = await this.ask({}, { page })
      const { location } = reply
      const canFollow = location?.origin === this.url.origin && location.pathname.includes(page)
      if (!canFollow || redirects === MAX_REDIRECTS) return reply
      this.#urlOf = (other) => new URL(location.href.replaceAll(page, other))
    }
  }

  /** `botvouch serve` answers before its proxy gives up, even if it does not know its health yet. */
  async askHealth(): Promise<Reply> {
    const deadline = deadlineIn(HEALTH_TIMEOUT_MS)
    for (;;) {
      const reply = await this.ask({}, { question: 'health' })
      if (!reply.answer || reply.answer.health || timeLeft(deadline) <= 0) return reply
      await sleep(SECOND)
    }
  }

  ask(forged: ProbeHeaders = {}, { question, page = randomPage() }: AskOptions = {}): Promise<Reply> {
    const headers = { [TOKEN_HEADER]: this.#token, ...(question && { [QUESTION_HEADER]: question }), ...forged }
    return this.#send(this.#urlOf(page), headers, question === 'health' ? HEALTH_TIMEOUT_MS : REQUEST_TIMEOUT_MS)
  }

  /** Asks for the URL itself, with no token. */
  askAsVisitor(): Promise<Reply> {
    return this.#send(this.url, {}, REQUEST_TIMEOUT_MS)
  }

  async #send(url: URL, sent: ProbeHeaders, maxMs: number): Promise<Reply> {
    const timeoutMs = Math.min(maxMs, timeLeft(this.#deadline))
    const name = this.#host.replace(/:\d+$/, '')
    // Not fetch(), which joins repeated headers and cannot choose their letter case.
    const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
      headers: { host: this.#host, 'user-agent': USER_AGENT, ...sent },
      servername: isIP(name) || name.startsWith('[') ? '' : name,
      agent: false,
      signal: AbortSignal.timeout(Math.max(0, Math.round(timeoutMs))),
    })
    try {
      const [response] = (await once(request.end(), 'response')) as [IncomingMessage]
      const { statusCode: status, headers, socket } = response
      const isRedirect = headers.location !== undefined && URL.canParse(headers.location, url.href)
      return {
        status,
        location: isRedirect ? new URL(headers.location as string, url) : undefined,
        localAddress: parseAddress(socket.localAddress),
        remoteAddress: parseAddress(socket.remoteAddress),
        answer: await readAnswer(response),
      }
    } catch (error) {
      return { error: error as NodeJS.ErrnoException }
    } finally {
      request.on('error', () => {}).destroy()
    }
  }
}

async function readAnswer(response: IncomingMessage): Promise<DoctorAnswer | undefined> {
  try {
    const body = new Response(Readable.toWeb(response) as ReadableStream)
    const json: unknown = JSON.parse(await readText(body, MAX_ANSWER_BYTES))
    return isDoctorAnswer(json) ? json : undefined
  } catch {
    // A body that is no small piece of JSON is the site's own page.
    return undefined
  }
}
