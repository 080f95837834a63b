import { builtInTable, selectCrawlers, withSigners } from '../../core/src/crawlers/index.ts'
import {
  checkDoctorToken,
  checkMode,
  compileNoCacheFor,
  compileRefusal,
  readLicense,
} from '../../core/src/gate/index.ts'
import { checkRuleKeys, compilePolicy } from '../../core/src/policy/index.ts'
import { compileTrust } from '../../core/src/proxies/index.ts'
import { compileSettings, proofOf } from '../../core/src/verify/index.ts'
import type { Settings } from './settings.ts'
import type { KeyPath } from './yaml-file.ts'

type At = <Result>(keys: KeyPath, check: () => Result) => Result

/** Runs the adapters' own checks, one key at a time, so that each error has its line. */
export function checkMeaning(options: Settings, at: At): void {
  const { trustProxy, crawlers: selection, rules, sites, signatures, refusal, noCacheFor, doctorToken } = options
  // A file may leave `trustProxy` to the code or to a flag.
  at(['mode'], () => checkMode('mode', options.mode, { trustProxy: false }))
  at(['trustProxy'], () => compileTrust(trustProxy))
  const { table } = at(['crawlers'], () => selectCrawlers(builtInTable(), selection))
  for (const key of ['dns', 'ranges', 'timeoutMs', 'cache'] as const) {
    if (key in options) at([key], () => compileSettings({ [key]: options[key] }, table))
  }
  const crawlers = withSigners({ table, enabled: table.rows }, signatures ? proofOf(signatures).signers : [])
  at(['rules'], () => checkRuleKeys(compilePolicy({ rules }), 'rules', crawlers))
  at(['sites'], () => checkRuleKeys(compilePolicy({ sites }), 'the rules of sites', crawlers))
  for (const key of ['allow', 'robots'] as const) at([key], () => compilePolicy({ [key]: options[key] }))
  at(['license'], () => readLicense(options.license))
  at(['refusal'], () => compileRefusal(refusal))
  at(['noCacheFor'], () => compileNoCacheFor(noCacheFor, crawlers.table))
  if (doctorToken !== undefined) at(['doctorToken'], () => checkDoctorToken('doctorToken', doctorToken))
}
