import * as v from 'valibot'
import { isRecord, show } from '../../core/src/shared/index.ts'
import { SETTINGS, type WrittenSettings } from './schema.ts'
import type { YamlFile } from './yaml-file.ts'

/** The file's values, or an error with the line, the key and the fix of the first wrong one. */
export function checkShape(file: YamlFile): WrittenSettings {
  const result = v.safeParse(SETTINGS, withoutEmptySections(file.value ?? {}), { abortEarly: true })
  if (result.success) return result.output
  const { issue, path } = deepest(result.issues[0], [])
  const keys = path.map(({ key }) => key)
  const [last] = path.slice(-1)
  const name = keys.join('.') || 'the file'
  if (last?.origin === 'key') {
    const fault = issue.input === undefined ? 'is missing' : 'is no known key'
    throw file.error(keys, `${name} ${fault}. ${issue.message}`)
  }
  const shown = name === 'doctorToken' ? 'that' : issue.input === null ? 'empty' : show(issue.input)
  throw file.error(keys, `${name} cannot be ${shown}. ${issue.message}`)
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
