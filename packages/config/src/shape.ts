import * as v from 'valibot'
import { isRecord, show } from '../../core/src/shared/index.ts'
import { SETTINGS, type WrittenSettings } from './schema.ts'
import type { KeyPath, YamlFile } from './yaml-file.ts'

/** The file's values, or an error with the line, the key and the fix of the first wrong one. */
export function checkShape(file: YamlFile): WrittenSettings {
  const result = v.safeParse(SETTINGS, withoutEmptySections(file.value ?? {}), { abortEarly: true })
  if (result.success) return refuseVariables(file, result.output)
  const { issue, path } = deepest(result.issues[0], [])
  const keys = path.map(({ key }) => key)
  const [last] = path.slice(-1)
  const name = keys.join('.') || 'the file'
  if (last?.origin === 'key') {
    const fault = issue.input === undefined ? 'is missing' : 'is no known key'
    throw file.error(keys, `${name} ${fault}. ${issue.message}`)
  }
  const word = name === 'doctorToken' ? undefined : wordWithColon(issue.input)
  if (word)
    throw file.error(keys, `${name}: to YAML, a word that ends in a colon is a key. Put it in quotes: "${word}".`)
  const shown = name === 'doctorToken' ? 'that' : issue.input === null ? 'empty' : show(issue.input)
  throw file.error(keys, `${name} cannot be ${shown}. ${issue.message}`)
}

/** YAML reads `2001:db8::` as a key with no value. */
function wordWithColon(input: unknown): string | undefined {
  const [[key = '', value] = [], more] = isRecord(input) ? Object.entries(input) : []
  return value === null && !more && key.includes(':') ? `${key}:` : undefined
}

const VARIABLE = /\$\{[^}]*\}|^\$[A-Z_][A-Z\d_]*$/
/** A dollar sign is no mistake in free text, or in nginx's own variables. */
const MAY_HOLD_DOLLARS = ['refusal.message', 'logs.logFormat', 'logs.field']
const VARIABLE_FIXES: Record<string, string> = {
  history: 'Remove this line, and set BOTVOUCH_HISTORY.',
  doctorToken: 'Remove this line. serve reads BOTVOUCH_DOCTOR_TOKEN, and an app can give doctorToken in code.',
}

/** Taken as it is written, a variable would name a new file, or be a secret that anyone can guess. */
function refuseVariables<Value>(file: YamlFile, value: Value, keys: KeyPath = []): Value {
  const name = keys.join('.')
  if (MAY_HOLD_DOLLARS.includes(name)) return value
  if (typeof value === 'string' && VARIABLE.test(value)) {
    const fix = VARIABLE_FIXES[name] ?? 'Write the value itself.'
    throw file.error(keys, `${name} names an environment variable, and this file does not read those. ${fix}`)
  }
  for (const [key, inner] of typeof value === 'object' ? Object.entries(value ?? {}) : [])
    refuseVariables(file, inner, [...keys, Array.isArray(value) ? Number(key) : key])
  return value
}

interface Fault {
  issue: v.GenericIssue
  path: v.IssuePathItem[]
}

/** Where a value may have several forms, the one that got furthest is the one that was meant. */
function deepest(issue: v.GenericIssue, above: v.IssuePathItem[]): Fault {
  const path = [...above, ...(issue.path ?? [])]
  const depthOf = (fault: Fault): number => fault.path.length - (fault.path.at(-1)?.origin === 'key' ? 0.5 : 0)
  return (issue.issues ?? [])
    .map((inner) => deepest(inner, path))
    .reduce((best, fault) => (depthOf(fault) > depthOf(best) ? fault : best), { issue, path })
}

const MAY_BE_EMPTY = ['rules', 'sites', 'robots', 'refusal', 'allow', 'logs']

/** A section whose lines are all commented out is `null` to YAML. */
function withoutEmptySections(value: unknown): unknown {
  if (!isRecord(value)) return value
  const { sites } = value
  const kept = Object.entries(value).filter(([key, section]) => section !== null || !MAY_BE_EMPTY.includes(key))
  const ofSites = isRecord(sites) && Object.entries(sites).map(([host, site]) => [host, withoutEmptyRules(site)])
  return { ...Object.fromEntries(kept), ...(ofSites && { sites: Object.fromEntries(ofSites) }) }
}

const withoutEmptyRules = (site: unknown): unknown =>
  isRecord(site) && site.rules === null ? { ...site, rules: {} } : (site ?? {})
