export interface LogFormat {
  name: string
  /** How to make this server log user agents. */
  userAgentFix?: string
}

/** It writes text and JSON. */
export const TRAEFIK: LogFormat = {
  name: 'traefik',
  userAgentFix: 'Start Traefik with --accesslog.fields.headers.names.User-Agent=keep',
}
