// Reads and checks the settings file.

export { writeFirstFile } from './first-file.ts'
export { readRulesFile } from './rules-file.ts'
export type { Settings } from './settings.ts'
export { DEFAULT_SETTINGS_FILE, type LogSettings, SettingsFile } from './settings-file.ts'
