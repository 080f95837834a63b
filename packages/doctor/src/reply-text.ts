import { messageOf } from '../../core/src/shared/index.ts'
import type { Reply } from './site.ts'

const NETWORK_ERRORS: Record<string, string> = {
  ABORT_ERR: 'no reply came in time',
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was closed',
  ENOTFOUND: 'its host name is not in DNS',
  EPROTO: 'the server does not speak HTTPS',
}

/** The server's certificate is not accepted. An alert is the server's own complaint about the client. */
export const isCertificateError = ({ error }: Reply): boolean =>
  /^(?!.*ALERT).*(?:CERT|SELF_SIGNED|UNABLE_TO_VERIFY)/.test(error?.code ?? '')

/** Why a reply is not an adapter's answer. */
export function describeReply(reply: Reply): string {
  const { error, status, location } = reply
  if (!error) return location ? `it redirects to ${location.origin}${location.pathname}` : `it answered ${status}`
  if (!isCertificateError(reply)) return NETWORK_ERRORS[error.code ?? ''] ?? messageOf(error)
  return `its certificate is not accepted (${messageOf(error)}). For a private authority, set NODE_EXTRA_CA_CERTS`
}
