import type { DoctorAnswer } from '../../core/src/gate/index.ts'
import { type Connection, compileTrust, type Trust } from '../../core/src/proxies/index.ts'
import { type Address, isRecord, parseAddress } from '../../core/src/shared/index.ts'

const isText = (value: unknown): value is string => typeof value === 'string'

/** Anything may answer at the URL, so nothing in the reply is taken for granted. */
export function isDoctorAnswer(json: unknown): json is DoctorAnswer {
  if (!isRecord(json) || json.botvouchDoctor !== 1 || !isRecord(json.headers)) return false
  const { id, addressFix, address, peer = '', health = { problems: [] } } = json
  const problems = isRecord(health) && health.problems
  return (
    [id, addressFix, peer, ...Object.values(json.headers)].every(isText) &&
    (address === undefined || parseAddress(address) !== undefined) &&
    Array.isArray(problems) &&
    problems.every((problem) => isRecord(problem) && isText(problem.code) && isText(problem.message)) &&
    trustOf(json.trustProxy) !== undefined
  )
}

/** Returns nothing for a value that `trustProxy` does not take. */
export function trustOf(trustProxy: unknown): Trust | undefined {
  try {
    return compileTrust(trustProxy)
  } catch {
    return undefined
  }
}

export const connectionOf = ({ peer, headers }: DoctorAnswer): Connection => ({
  peer,
  forwardedFor: headers['x-forwarded-for'],
  header: (name) => headers[name],
})

/** The entries of X-Forwarded-For and then the socket: from the visitor's end to the app's. */
export const hopsOf = ({ peer, headers }: DoctorAnswer): (Address | undefined)[] =>
  [...(headers['x-forwarded-for']?.split(',') ?? []), peer].map(parseAddress)
