import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { Worker, type WorkerOptions } from 'node:worker_threads'

/** A file of the installed package. A path from this module would not do, since each build puts it elsewhere. */
export const builtFile = (path: string): string =>
  join(dirname(createRequire(import.meta.url).resolve('botvouch/package.json')), 'dist', path)

/** The app's own flags, such as a loader, are not for it. */
export const startWorker = (name: string, options?: WorkerOptions): Worker =>
  new Worker(builtFile(`cli/${name}.mjs`), { execArgv: [], ...options })
