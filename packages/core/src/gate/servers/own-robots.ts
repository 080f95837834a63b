import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http'
import { type AddRules, isBodyHeader, isPartialRequestHeader, mayBeBase, type SiteAnswer } from '../robots-publisher.ts'

type Method = (...args: unknown[]) => unknown

/** Lets the site answer a request for /robots.txt, holds that answer back, and sends it with the rules added. */
export function addRulesToAnswer(request: IncomingMessage, response: ServerResponse, addRules: AddRules): void {
  for (const name of Object.keys(request.headers).filter(isPartialRequestHeader)) delete request.headers[name]
  const methods = response as unknown as Record<'writeHead' | 'flushHeaders' | 'write' | 'end', Method>
  const { writeHead, flushHeaders, write, end } = methods
  const chunks: Buffer[] = []
  let isReleased = false

  function isHeld(): boolean {
    isReleased ||= response.headersSent || !mayBeBase(answerIn(response))
    return !isReleased
  }

  /** Keeps the chunk of a call of write() or end(), and returns its callback. */
  function hold([chunk, encoding, last]: unknown[]): Method | undefined {
    if (chunk instanceof Uint8Array) chunks.push(Buffer.from(chunk))
    else if (typeof chunk === 'string')
      chunks.push(Buffer.from(chunk, typeof encoding === 'string' ? (encoding as BufferEncoding) : 'utf8'))
    return [chunk, encoding, last].find((argument): argument is Method => typeof argument === 'function')
  }

  methods.writeHead = (...args) => {
    if (isReleased) return writeHead.apply(response, args)
    response.statusCode = args[0] as number
    setHeaders(
      response,
      args.findLast((argument) => typeof argument === 'object'),
    )
    return isHeld()
      ? response
      : writeHead.apply(
          response,
          args.filter((argument) => typeof argument !== 'object'),
        )
  }
  methods.flushHeaders = () => isHeld() || flushHeaders.call(response)
  methods.write = (...args) => {
    if (!isHeld()) return write.apply(response, args)
    const callback = hold(args)
    if (callback) process.nextTick(callback)
    return true
  }
  methods.end = (...args) => {
    if (!isHeld()) return end.apply(response, args)
    const callback = hold(args)
    isReleased = true
    const own = Buffer.concat(chunks)
    const file = addRules(answerIn(response), own.toString('latin1'))
    if (!file) return end.call(response, own, callback)

    for (const name of response.getHeaderNames().filter(isBodyHeader)) response.removeHeader(name)
    setHeaders(response, file.headers)
    // A site sends no body for HEAD, so the file's length is not known then.
    if (request.method !== 'HEAD') response.setHeader('content-length', file.body.length)
    response.writeHead(200)
    return end.call(response, Buffer.from(file.body, 'latin1'), callback)
  }
}

const answerIn = (response: ServerResponse): SiteAnswer => ({
  status: response.statusCode,
  type: response.getHeader('content-type')?.toString(),
  encoding: response.getHeader('content-encoding')?.toString(),
})

/** writeHead() takes its headers as an object, as an array of pairs, or as a flat array of names and values. */
function setHeaders(response: ServerResponse, headers: unknown): void {
  if (!Array.isArray(headers)) {
    for (const [name, value] of Object.entries((headers ?? {}) as OutgoingHttpHeaders))
      if (value !== undefined) response.setHeader(name, value)
    return
  }
  const flat = Array.isArray(headers[0]) ? headers.flat() : headers
  for (let at = 0; at < flat.length; at += 2) response.removeHeader(flat[at])
  for (let at = 0; at < flat.length; at += 2) response.appendHeader(flat[at], flat[at + 1])
}
