export interface LogFormat {
  name: string
  /** How to make this server log user agents. */
  userAgentFix?: string
}

/** Traefik writes text and JSON, so two parsers share this format. */
export const TRAEFIK: LogFormat = {
  name: 'traefik',
  userAgentFix: 'Start Traefik with --accesslog.fields.headers.names.User-Agent=keep',
}
