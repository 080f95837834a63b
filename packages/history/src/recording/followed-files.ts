import { existsSync, type Stats, statSync } from 'node:fs'
import type { OpenLog } from '../../../analysis/src/index.ts'
import { DAY, HOUR, MINUTE, SECOND } from '../../../core/src/shared/index.ts'
import type { LogPlace } from '../../../files/src/index.ts'
import { warn } from '../../../terminal/src/index.ts'
import { LogFile } from './log-file.ts'
import type { LogRecorder } from './log-recorder.ts'
import { Rotation } from './rotation.ts'
import { FileTail } from './tail.ts'

/** A server writes to a renamed file until it is told to open the new one. */
const RENAMED_QUIET_MS = MINUTE
/** After a longer pause in reading, a whole file may have come and gone. */
const LONG_PAUSE_MS = 10 * SECOND
/** A rotation sets a new file's owner a moment after it creates it. */
const NEW_FILE_MS = 5 * SECOND

const stateOf = ({ size, mtimeMs }: Stats): string => `${size} ${mtimeMs}`
const inodeOf = ({ dev, ino }: Stats): string => `${dev} ${ino}`

/** Follows the files that are being written, and records each other one when it appears or changes. */
export class FollowedFiles {
  readonly #logs: LogRecorder
  /** By path, so that the first few lines of a new file do not decide its format. */
  readonly #openLogs = new Map<string, OpenLog>()
  /** Tails and states are kept by inode, because a rotation changes a file's name. */
  readonly #tails = new Map<string, FileTail>()
  #recordedStates = new Map<string, string>()
  readonly #refusedPaths = new Set<string>()
  #rotations: Rotation[] = []
  #polledAt = Date.now()

  constructor(logs: LogRecorder) {
    this.#logs = logs
  }

  isRefused(path: string): boolean {
    return this.#refusedPaths.has(path)
  }

  async poll(places: LogPlace[], isLast: boolean): Promise<void> {
    const [lastReadAt, states] = [this.#polledAt, new Map<string, string>()]
    this.#polledAt = Date.now()
    // Old files come first, so that lines are read in their order.
    for (const [inode, tail] of this.#tails) await this.#readOn(inode, tail, lastReadAt, states)
    for (const rotation of this.#rotations) {
      for (const copy of rotation.copies()) await this.#visit(copy, true, states)
      const warning = rotation.takeWarning(isLast)
      if (warning) warn(warning)
    }
    for (const place of places) await this.#visit(place, false, states)
    this.#rotations = this.#rotations.filter(({ isOver }) => !isOver)
    this.#recordedStates = states
  }

  async #readOn(inode: string, tail: FileTail, lastReadAt: number, states: Map<string, string>): Promise<void> {
    const { file } = tail
    const named = statSync(file.path, { throwIfNoEntry: false })
    const isRenamed = !named || inodeOf(named) !== inode
    if (tail.rewindIfTruncated()) this.#rotations.push(new Rotation(file, lastReadAt, true))
    else if (isRenamed && !tail.isRenamed) {
      this.#rotations.push(new Rotation(file, lastReadAt, Date.now() - lastReadAt > LONG_PAUSE_MS))
      Object.assign(tail, { isRenamed, grewAt: Date.now() })
    }
    const state = stateOf(file.stats())
    if (!(await this.#logs.attempt(() => tail.readOn()))) this.#refusedPaths.add(file.path)
    else if (Date.now() - tail.grewAt < (isRenamed ? RENAMED_QUIET_MS : DAY)) return
    states.set(inode, state)
    this.#recordedStates.set(inode, state)
    this.#tails.delete(inode)
    file.close()
  }

  async #visit(place: LogPlace, isCopy: boolean, states: Map<string, string>): Promise<void> {
    const stats = statSync(place.path, { throwIfNoEntry: false })
    if (!stats?.isFile() || this.isRefused(place.path)) return
    const [inode, state] = [inodeOf(stats), stateOf(stats)]
    if (this.#tails.has(inode)) return
    const isKnown = (states.get(inode) ?? this.#recordedStates.get(inode)) === state
    if (isKnown || (await this.#open(place, stats, isCopy))) states.set(inode, state)
  }

  /** Returns whether the file was recorded as it is, with no tail on it. */
  async #open(place: LogPlace, stats: Stats, isCopy: boolean): Promise<boolean> {
    let file: LogFile
    try {
      file = new LogFile(place)
    } catch (error) {
      const isGone = !existsSync(place.path)
      return (
        !isGone && Date.now() - stats.ctimeMs > NEW_FILE_MS && !(await this.#logs.attempt(() => Promise.reject(error)))
      )
    }
    const isFinished = isCopy || file.isCompressed() || place.path.endsWith('.gz') || Date.now() - stats.mtimeMs > HOUR
    if (isFinished) {
      await this.#logs.attempt(() => this.#logs.recordFile(file))
      file.close()
      return true
    }
    const log = this.#openLogs.get(place.path) ?? this.#logs.open(place)
    this.#openLogs.set(place.path, log)
    const [inode, tail] = [inodeOf(file.stats()), new FileTail(file, log, this.#logs)]
    this.#tails.set(inode, tail)
    await this.#readOn(inode, tail, Date.now(), this.#recordedStates)
    return false
  }
}
