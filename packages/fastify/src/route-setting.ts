import type { FastifyRequest } from 'fastify'
import { type AdapterOptions, checkMode, type RequestFacts } from '../../core/src/gate/index.ts'
import { checkKeys, isRecord, type Warn, wrongOption } from '../../core/src/shared/index.ts'

type Options = AdapterOptions<FastifyRequest>

export function checkRouteSetting(url: string | undefined, setting: unknown, options: Options): void {
  if (setting === undefined || setting === false) return
  const name = `config.botvouch of ${url}`
  if (!isRecord(setting)) throw wrongOption(name, setting, 'Give false or { mode }.')
  checkKeys(name, setting, { mode: true })
  checkMode(`${name}: mode`, setting.mode, options)
}

/** The setting is checked again here, because `onRoute` misses the routes that were added before the plugin had loaded. */
export function routeMode(
  { url, config }: FastifyRequest['routeOptions'],
  options: Options,
  warn: Warn,
): RequestFacts['mode'] {
  try {
    checkRouteSetting(url, config.botvouch, options)
    return config.botvouch === false ? 'off' : config.botvouch?.mode
  } catch (cause) {
    warn('wrong-route-setting', `${(cause as Error).message} Until then, the route blocks nobody.`, { subject: url })
    return 'report'
  }
}
