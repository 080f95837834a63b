import type { Hash } from 'node:crypto'
import type { JudgingOptions } from '../../../analysis/src/index.ts'
import { claimOf } from '../../../core/src/crawlers/index.ts'
import { parseAddress } from '../../../core/src/shared/index.ts'
import type { History } from '../history.ts'
import { readNote, writeNote } from '../notes.ts'
import { UNSETTLED } from '../writing/merge.ts'
import type { LogFile } from './log-file.ts'

/** What an earlier run found in a file. It only saves time: without it, the same lines turn out to be known. */
export interface Checkpoint {
  length: number
  claims: number
  /** Reading can go on from there if the file grows. */
  canResume: boolean
  lacksHosts: boolean
  /** The claims whose verdicts are open, as a `Recorder` has them. */
  unsettled: string[]
}

/** A checkpoint is found by this many of the file's first bytes, whatever its name. A shorter file needs none. */
const HEAD_BYTES = 4096
export const MAX_UNSETTLED = 2000

export class Checkpoints {
  readonly #history: History
  readonly #judging: JudgingOptions
  readonly #fingerprint: string

  /** `fingerprint` differs for settings that would read or judge a log differently. */
  constructor(history: History, judging: JudgingOptions, fingerprint: string) {
    this.#history = history
    this.#judging = judging
    this.#fingerprint = fingerprint
  }

  /** One that still holds, with the hash of the bytes that it covers. */
  async find(file: LogFile, size: number): Promise<(Checkpoint & { hash: Hash }) | undefined> {
    const earlier =
      size >= HEAD_BYTES &&
      (await this.#history.database.read((db) => readNote<Checkpoint & { digest: string }>(db, this.#nameOf(file))))
    if (!earlier || earlier.length > size) return undefined
    const hash = file.hashOf(earlier.length)
    if (hash.copy().digest('hex') !== earlier.digest) return undefined
    const areOpen = await Promise.all(earlier.unsettled.map((claim) => this.#isStillOpen(claim)))
    return areOpen.every(Boolean) ? { ...earlier, hash } : undefined
  }

  async save(file: LogFile, checkpoint: Checkpoint, digest: string): Promise<void> {
    if (checkpoint.length < HEAD_BYTES || checkpoint.unsettled.length > MAX_UNSETTLED) return
    const note = { ...checkpoint, digest }
    await this.#history.database.write((db) => writeNote(db, this.#nameOf(file), note))
  }

  #nameOf(file: LogFile): string {
    return `file ${file.hashOf(HEAD_BYTES).update(`${this.#fingerprint} ${file.site}`).digest('hex')}`
  }

  async #isStillOpen(claim: string): Promise<boolean> {
    const [id = '', ip] = claim.split('\n')
    const crawler = this.#judging.crawlers.table.get(id)
    const verdict = crawler && (await this.#judging.verifier.verify(claimOf(crawler, ''), parseAddress(ip)))
    return !verdict || (verdict.status === 'unverifiable' && UNSETTLED.includes(verdict.reason))
  }
}
