export type FindingCode =
  | 'forgeable'
  | 'hop-missing'
  | 'no-client-address'
  | 'inside'
  | 'user-agent-replaced'
  | 'scheme-unchecked'
  | 'origin-reachable'
  | 'cache-ignores-no-store'
  | 'dns-unreliable'
  | 'list-failed'

export interface Finding {
  code: FindingCode
  /** The message ends with the fix. */
  message: string
}

/** One line of the doctor's checklist. */
export interface Check {
  /** What is true if it passes. */
  title: string
  findings: Finding[]
  /** Why the test could not be made, or not all of it. */
  untested?: string | undefined
  note?: string | undefined
}
