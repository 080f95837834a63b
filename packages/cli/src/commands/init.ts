import { DEFAULT_SETTINGS_FILE, writeFirstFile } from '../../../config/src/index.ts'
import { warn } from '../../../terminal/src/index.ts'
import type { SettingsFlags } from '../settings.ts'

export function init({ config = DEFAULT_SETTINGS_FILE }: SettingsFlags): void {
  writeFirstFile(config)
  warn(`Wrote ${config}. Try it with "botvouch audit access.log", and give loadConfig() to your adapter.`)
}
