import {
  DAY,
  type Deadline,
  deadlineIn,
  type Health,
  LATE,
  MINUTE,
  SECOND,
  timeLeft,
  type Warning,
  within,
} from '../shared/index.ts'
import type { Judge } from './judge.ts'

const MAX_WAIT_MS = 14 * SECOND
const CANARY_EVERY_MS = MINUTE

const DNS_TOO_SLOW: Warning = {
  code: 'dns-failing',
  message: `DNS gave no answer within ${MAX_WAIT_MS / SECOND} seconds. Check the resolver, or choose another DNS server.`,
}

/** However often the result is called, the canary runs once a minute. */
export function createDnsCheck(judge: Judge): () => Promise<Warning | undefined> {
  let canary: { problem: Promise<Warning | undefined>; next: Deadline } | undefined
  return async () => {
    const { dns } = judge
    if (!dns) return undefined
    if (!canary || timeLeft(canary.next) <= 0)
      canary = { problem: dns.findProblem(), next: deadlineIn(CANARY_EVERY_MS) }
    const problem = await within(MAX_WAIT_MS, canary.problem)
    return problem === LATE ? DNS_TOO_SLOW : problem
  }
}

/** However often the result is called, lists keep their own schedule. */
export function createHealthCheck(judge: Judge): () => Promise<Health> {
  const { signatureProofs, warn } = judge
  const dnsProblem = createDnsCheck(judge)

  return async () => {
    const profiles = judge.settings.lists.isOn
      ? judge.settings.crawlers.enabled.map((crawler) => judge.profileOf(crawler))
      : []
    const lists = [...new Set(profiles.flatMap(({ operatorLists }) => operatorLists))]
    // A verdict does without these, so they are downloaded but cause no problem.
    const optionalLists = profiles.flatMap(({ customerLists }) => customerLists)
    const downloads = Promise.all([
      ...[...lists, ...optionalLists].map((list) => list.refresh(DAY)),
      ...[...signatureProofs].map((proof) => proof.refresh(warn)),
    ])
    const [fromDns] = await Promise.all([dnsProblem(), within(MAX_WAIT_MS, downloads)])
    const found = [
      fromDns,
      ...lists.map((list) => list.problem?.()),
      ...[...signatureProofs].flatMap((proof) => proof.problems()),
    ]
    const problems = found.flatMap((problem) => (problem ? { ...problem } : []))
    return { ok: problems.length === 0, problems }
  }
}
