// botvouch/config
import { fileURLToPath } from 'node:url'
import { wrongOption } from '../../core/src/shared/index.ts'
import type { Settings } from './settings.ts'
import { DEFAULT_SETTINGS_FILE, SettingsFile } from './settings-file.ts'

export type { Settings }

/**
 * Reads a settings file as options for any adapter. It throws for a wrong file, with the line and the fix.
 *
 * @example app.use(botvouch({ ...loadConfig('botvouch.yaml'), onVisit }))
 */
export function loadConfig(path: string | URL = DEFAULT_SETTINGS_FILE): Settings {
  if (typeof path !== 'string' && !(path instanceof URL))
    throw wrongOption('the argument of loadConfig', path, "Give a file's path, such as 'botvouch.yaml'.")
  return new SettingsFile(typeof path === 'string' ? path : fileURLToPath(path)).options
}
