import { builtInTable, type Crawler, namesOf } from '../crawlers/index.ts'
import { createWarn, nearestName, show } from '../shared/index.ts'
import type { Verdict } from './verdict.ts'

const NAMES = Symbol.for('botvouch.names')
/** Process-wide, because a verdict may come from another copy of this package, as in Next.js. */
const processWide = globalThis as { [NAMES]?: Set<string> }

const MAX_WARNINGS = 20
const warnedAbout = new Set<string>()

function knownNames(): Set<string> {
  processWide[NAMES] ??= new Set(builtInTable().rows.flatMap(namesOf))
  return processWide[NAMES]
}

/** Tells `isVerified` that these crawlers exist. */
export function registerCrawlers(crawlers: readonly Crawler[]): void {
  for (const name of crawlers.flatMap(namesOf)) knownNames().add(name)
}

/**
 * Whether the verdict proves one of these crawlers or operators. A privilege must name whom it is for,
 * since anyone can make the real Google-InspectionTool fetch a page.
 *
 * @example isVerified(req.botVerdict, 'googlebot', 'mediapartners-google')
 */
export function isVerified(verdict: Verdict | undefined, name: string, ...names: string[]): boolean {
  const proven = verdict?.status === 'verified' ? namesOf(verdict.crawler) : []
  let isProven = false
  for (const given of [name, ...names]) {
    const wanted = typeof given === 'string' ? given.toLowerCase() : show(given)
    if (proven.includes(wanted)) isProven = true
    else if (!knownNames().has(wanted)) warnOfUnknown(wanted)
  }
  return isProven
}

/** This function belongs to no verifier, so it has no `onWarning` and writes to standard error. */
function warnOfUnknown(name: string): void {
  if (warnedAbout.has(name) || warnedAbout.size >= MAX_WARNINGS) return
  warnedAbout.add(name)
  const message = `isVerified() was given ${show(name)}, but no crawler or operator has that name, so it never matches. Did you mean "${nearestName(name, knownNames())}"?`
  createWarn()('unknown-crawler', message)
}
