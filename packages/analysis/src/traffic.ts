// What counting consumes. It does not know whether the records come from a log or from the history.
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import type { ReferralSource } from './referring-hosts.ts'

/** The id of the line that a record came from, where the sink needs one. */
export interface FromLine {
  lineId?: number | undefined
  /** Set for a visit. It is the same whether the visit comes from the gate or from a line. */
  visitId?: number | undefined
}

/** A request of a bot that has no row in the table. */
export interface OtherBotRequest extends FromLine {
  time: number | undefined
  host: string | undefined
  /** The product's token, whatever its version. */
  name: string
  userAgent: string
  bytes: number | undefined
}

/** A visitor whom an operator sent. Nothing else is kept of a visitor. */
export interface Referral extends FromLine {
  time: number | undefined
  host: string | undefined
  path: string
  operator: string
  source: ReferralSource
}

export interface TrafficSink {
  addClaim(request: JudgedRequest & FromLine): void
  addOtherBot(request: OtherBotRequest): void
  addReferral(referral: Referral): void
  /** Reading waits for this after each piece of a log. */
  keepUp?(): Promise<void>
}

/** Wraps a sink, so that its claims also go to a function. */
export const alsoTo = (sink: TrafficSink, onClaim: (request: JudgedRequest) => void): TrafficSink => ({
  addClaim(request) {
    sink.addClaim(request)
    onClaim(request)
  },
  addOtherBot: (request) => sink.addOtherBot(request),
  addReferral: (referral) => sink.addReferral(referral),
})
