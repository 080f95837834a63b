import {
  chmodSync,
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { fileError, nameOf } from './file-error.ts'

/** Written beside its place and renamed into it, so a run that fails leaves the old file whole. */
export class OutputFile {
  readonly #path: string
  readonly #descriptor: number
  /** Absent for a device or a pipe, which is written directly. */
  readonly #rename: { draft: string; target: string } | undefined

  constructor(path: string) {
    this.#path = path
    const existing = statOf(path)
    if (!existing || existing.isFile()) {
      const target = existing ? realpathSync(path) : path
      const draft = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`)
      this.#rename = { draft, target }
    }
    const draft = this.#rename?.draft
    this.#descriptor = this.#attempt(() => (draft ? openSync(draft, 'wx') : openSync(path, 'w')))
    if (!draft) return
    process.once('exit', () => rmSync(draft, { force: true }))
    if (existing) chmodSync(draft, existing.mode)
  }

  write(text: string): void {
    this.#attempt(() => writeFileSync(this.#descriptor, text))
  }

  commit(lastText = ''): void {
    this.write(lastText)
    this.#attempt(() => {
      closeSync(this.#descriptor)
      if (this.#rename) renameSync(this.#rename.draft, this.#rename.target)
    })
  }

  #attempt<T>(action: () => T): T {
    try {
      return action()
    } catch (error) {
      throw fileError('write', this.#path, error)
    }
  }
}

function statOf(path: string): Stats | undefined {
  if (path === '-') return fstatSync(0)
  return existsSync(path) ? statSync(path) : undefined
}

/** Every name of one file has one identity: links, other spellings, a redirected standard input. */
function identityOf(path: string): string {
  const stats = statOf(path)
  return stats ? `${stats.dev}:${stats.ino}` : resolve(path)
}

export function checkOutputs(outputs: Record<string, string | undefined>, inputs: (string | undefined)[]): void {
  const taken = new Map(
    inputs.filter((path) => path !== undefined).map((path) => [identityOf(path), `the input ${nameOf(path)}`]),
  )
  for (const [flag, path] of Object.entries(outputs)) {
    if (path === undefined) continue
    if (path === '-' || path === '') throw new Error(`${flag} needs the name of a file`)
    const other = taken.get(identityOf(path))
    if (other) throw new Error(`${flag} ${path} would overwrite ${other}. Give another name`)
    taken.set(identityOf(path), `the output of ${flag}`)
  }
}
