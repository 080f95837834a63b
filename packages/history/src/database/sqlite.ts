import { closeSync, openSync, statSync } from 'node:fs'
import { startWorker } from '../../../files/src/index.ts'
import type { Database } from './database.ts'

const OWNER_ONLY = 0o600

export function openSqlite(path: string, creates: boolean): Database {
  if (creates) createFile(path)
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) throw new Error('there is none. "botvouch record access.log" creates it')
  if (!stats.isFile()) throw new Error('it is no file')

  const worker = startWorker('sqlite-worker', { workerData: path })
  /** The worker answers in order. */
  const waiting: { resolve(result: never): void; reject(error: Error): void }[] = []
  let death: Error | undefined
  function die(error: Error): void {
    death ??= error
    for (const { reject } of waiting.splice(0)) reject(death)
  }
  worker.on('error', die).on('exit', () => die(new Error('it is closed')))
  worker.on('message', ({ result, failure }) => {
    const call = waiting.shift()
    // An idle history never keeps the process alive.
    if (waiting.length === 0) worker.unref()
    if (failure === undefined) call?.resolve(result as never)
    else call?.reject(new Error(failure))
  })

  const call = <Result>(...message: unknown[]): Promise<Result> =>
    new Promise((resolve, reject) => {
      if (death) return reject(death)
      waiting.push({ resolve, reject })
      worker.ref()
      worker.postMessage(message)
    })
  return {
    engine: 'sqlite',
    rows: (statement) => call('rows', statement),
    numbers: (columns, from) => call('numbers', columns, from),
    write: (statements) => call('write', statements),
    run: (sql) => call('run', sql),
    async close() {
      await call('close').catch(() => {})
      await worker.terminate()
    },
  }
}

/** An existing file is not opened here: closing it would release the locks that SQLite holds in this process. */
function createFile(path: string): void {
  try {
    closeSync(openSync(path, 'wx', OWNER_ONLY))
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
  }
}
