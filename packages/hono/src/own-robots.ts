import { type AddRules, isBodyHeader, isPartialRequestHeader, mayBeBase } from '../../core/src/gate/index.ts'

/** A copy of a request for /robots.txt, which the site can only answer with its whole file. */
export function askingForWholeFile({ url, method, headers }: Request): Request {
  return new Request(url, { method, headers: [...headers].filter(([name]) => !isPartialRequestHeader(name)) })
}

export async function withRules(own: Response, addRules: AddRules): Promise<Response> {
  const header = (name: string): string | undefined => own.headers.get(name) ?? undefined
  const answer = { status: own.status, type: header('content-type'), encoding: header('content-encoding') }
  if (!mayBeBase(answer)) return own
  const bytes = new Uint8Array(await own.arrayBuffer())
  const file = addRules(answer, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
  if (!file) return new Response(bytes, own)

  const headers = new Headers([...own.headers].filter(([name]) => !isBodyHeader(name)))
  for (const [name, value] of Object.entries(file.headers)) headers.set(name, value)
  return new Response(
    Uint8Array.from(file.body, (byte) => byte.charCodeAt(0)),
    { headers },
  )
}
