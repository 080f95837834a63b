import type { Crawler } from '../../core/src/crawlers/index.ts'
import type { Caches, Warn, Warning } from '../../core/src/shared/index.ts'
import type { LoadedDirectory, ReadHeader, Signature, SignatureProof } from '../../core/src/verify/index.ts'
import { isSignedBy } from './check.ts'
import { Directory } from './directory.ts'
import { readSignatureInputs, type SignatureInput } from './signature-input.ts'
import { agentsOf, type Signer } from './signers.ts'

/** For each of the three headers. A real one has a few hundred characters. */
const MAX_HEADER_LENGTH = 2048
const URL_IN_TEXT = /https?:\/\/[^\s",;]+/gi

const agentKey = (agent: string): string => agent.toLowerCase().replace(/\/$/, '')

/** Finds a request's signer, and holds each signer's directory. */
export class WebBotAuthProof implements SignatureProof {
  readonly signers: readonly Crawler[]
  readonly #hosts: readonly string[]
  readonly #directories: Directory[]
  readonly #byAgent: Map<string, Directory>
  readonly #hasOwnFetch: boolean

  constructor(hosts: readonly string[], signers: Signer[], send: typeof fetch | undefined) {
    this.signers = signers.map(({ crawler }) => crawler)
    this.#hosts = hosts
    this.#directories = signers.map((signer) => new Directory(signer, send))
    // An origin that several signers share stands for the first of them.
    this.#byAgent = new Map(
      this.#directories
        .flatMap((directory) => agentsOf(directory.signer).map((agent) => [agentKey(agent), directory] as const))
        .reverse(),
    )
    this.#hasOwnFetch = send !== undefined
  }

  read(agent: string, header: ReadHeader): Signature | undefined {
    // Before any parsing, so that a stranger's header costs little, and a malformed one still has a signer.
    const mentioned = this.#firstKnown(agent.slice(0, MAX_HEADER_LENGTH).match(URL_IN_TEXT) ?? [])
    if (!mentioned) return undefined
    const inputs = inputsIn(agent, header)
    // One signer at most, so that a request cannot cause several downloads.
    const directory = this.#firstKnown(inputs.flatMap(({ agents }) => agents)) ?? mentioned
    return this.#signatureOf(
      directory,
      inputs.filter(({ agents }) => this.#firstKnown(agents) === directory),
    )
  }

  /** A signer that changes its key may sign with both for a while. Only the first whose key is known is checked. */
  #signatureOf(directory: Directory, inputs: SignatureInput[]): Signature {
    const keyIds = inputs.map(({ keyId }) => keyId)
    return {
      signer: directory.signer.crawler,
      awaitKeys: ({ waitUntil }, warn) =>
        keyIds.length > 0 ? directory.awaitKeys(keyIds, warn, waitUntil) : undefined,
      awaitNewKeys: ({ waitUntil }, warn) => (keyIds.length > 0 ? directory.download(warn, waitUntil) : undefined),
      isValid: async (request) => {
        for (const input of inputs) {
          const checks = directory.keysFor(input.keyId).map((key) => isSignedBy(key, input, request, this.#hosts))
          if (checks.length > 0) return (await Promise.all(checks)).includes(true)
        }
        return false
      },
    }
  }

  #firstKnown(agents: string[]): Directory | undefined {
    return agents.map((agent) => this.#byAgent.get(agentKey(agent))).find(Boolean)
  }

  refresh(warn: Warn): Promise<unknown> {
    return Promise.all(this.#directories.map((directory) => directory.refresh(warn)))
  }

  problems(): Warning[] {
    return this.#directories.flatMap((directory) => directory.problem() ?? [])
  }

  loaded(): LoadedDirectory[] {
    return this.#directories.flatMap((directory) => directory.loaded() ?? [])
  }

  useCaches(caches: Caches): void {
    // Nothing tells whether two functions of the user's give the same keys.
    if (this.#hasOwnFetch) return
    for (const directory of this.#directories)
      directory.state = caches.part(`keys ${directory.url}`, () => directory.state)
  }
}

/** There are none if a header is missing, too long or malformed. */
function inputsIn(agent: string, header: ReadHeader): SignatureInput[] {
  const [input, signature] = [header('signature-input'), header('signature')]
  if (!input || !signature || [agent, input, signature].some(({ length }) => length > MAX_HEADER_LENGTH)) return []
  try {
    return readSignatureInputs(input, agent)
  } catch {
    return []
  }
}
