import type { ClaimedVerdict } from '../../core/src/verify/index.ts'
import type { LoggedRequest } from '../../logs/src/index.ts'

export interface CheckedRequest {
  request: LoggedRequest
  userAgent: string
  verdict: ClaimedVerdict
}
