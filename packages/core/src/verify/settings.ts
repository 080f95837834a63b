import {
  type Classifier,
  type CrawlerTable,
  createClassifier,
  type HostTest,
  listsFor,
  operatorPoolsOf,
  type SelectedCrawlers,
  selectCrawlers,
} from '../crawlers/index.ts'
import {
  type CacheOptions,
  compileListSettings,
  type ListSettings,
  type NameServer,
  nameServersFor,
  resolverId,
} from '../proofs/index.ts'
import { createWarn, type Store, type Warn } from '../shared/index.ts'
import { checkVerifierOptions, DEFAULT_TIMEOUT_MS, type VerifierOptions } from './options.ts'
import { hostTestFor } from './profile.ts'

/** A verifier's options, checked and compiled. It holds nothing that was learned from a request. */
export interface VerifierSettings {
  /** As they were given. */
  options: VerifierOptions
  crawlers: SelectedCrawlers
  classify: Classifier
  /** Absent where DNS is off. */
  dns: { servers: () => NameServer[]; id: string | undefined; isPoolHost: HostTest } | undefined
  lists: ListSettings
  cache: CacheOptions
  store: Store | undefined
  timeoutMs: number
  /** No visitor waits: a verdict has no deadline, and `timeoutMs` limits each look-up instead. */
  isBatch: boolean
  warn: Warn
  /** Equal for two verifiers whose options differ at most in their functions. */
  fingerprint(): string
}

export function compileSettings(
  options: VerifierOptions,
  table: CrawlerTable,
  { isBatch = false } = {},
): VerifierSettings {
  checkVerifierOptions(options)
  const { dns, ranges, cache, store, timeoutMs = DEFAULT_TIMEOUT_MS } = options
  const crawlers = selectCrawlers(table, options.crawlers)
  return {
    options,
    crawlers,
    classify: createClassifier(crawlers),
    dns:
      dns === false
        ? undefined
        : {
            servers: nameServersFor(dns),
            id: resolverId(dns),
            isPoolHost: hostTestFor(operatorPoolsOf(crawlers).flatMap(({ pools }) => pools)),
          },
    lists: compileListSettings(ranges, listsFor(crawlers)),
    cache: { ...cache },
    store,
    timeoutMs: Number(timeoutMs),
    isBatch,
    warn: createWarn(options.onWarning),
    fingerprint: () =>
      JSON.stringify([options.crawlers, resolverId(dns), ranges, ranges && !ranges.fetch, timeoutMs, cache, !store]),
  }
}
