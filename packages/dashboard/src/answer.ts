import { toJson } from '../../terminal/src/index.ts'

/** What the dashboard sends, on any server. */
export interface Answer {
  status: number
  headers: Record<string, string>
  body: string
}

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cache-control': 'no-store',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
}

export const answerOf = (type: string, body: string, headers?: Record<string, string>, status = 200): Answer => ({
  status,
  headers: { ...HEADERS, 'content-type': `${type}; charset=utf-8`, ...headers },
  body,
})

export const json = (value: unknown): Answer => answerOf('application/json', toJson(value))

/** An answer other than 200, with a sentence for the user. */
export class Refusal extends Error {
  readonly status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

export function failureOf(error: Error): Answer {
  const status = error instanceof Refusal ? error.status : 500
  const headers = status === 401 ? { 'www-authenticate': 'Basic realm="botvouch", charset="UTF-8"' } : undefined
  return answerOf('application/json', toJson({ error: error.message }), headers, status)
}
