import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { parentPort, Worker } from 'node:worker_threads'

/** A file of the installed package. A path from this module would not do, since each build puts it elsewhere. */
export function builtFile(path: string): string {
  try {
    const manifest = pathToFileURL(createRequire(import.meta.url).resolve('botvouch/package.json'))
    const file = fileURLToPath(new URL(`dist/${path}`, manifest))
    if (existsSync(file)) return file
  } catch {
    // A bundler has replaced the module's own address.
  }
  throw new Error(
    `botvouch: its file dist/${path} is missing, so leave botvouch outside your bundle. In Next.js, wrap the config in withBotvouch() from 'botvouch/next/config'.`,
  )
}

type Calls = Record<string, (...args: never[]) => Promise<unknown>>
type Reply = { id: number; result?: unknown; failure?: string }

/** In a worker: answers the calls of a `WorkerThread`. */
export function answerCalls(calls: Calls): void {
  parentPort?.on('message', ({ id, name, args }: { id: number; name: string; args: never[] }) =>
    (calls[name] as Calls[string])(...args).then(
      (result) => parentPort?.postMessage({ id, result } satisfies Reply),
      (error: Error) => parentPort?.postMessage({ id, failure: error.message } satisfies Reply),
    ),
  )
}

/** By default, new objects alone would take up to 48 MB in each thread, or far more on a newer Node. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 12 }

/** A thread whose functions can be called. It starts with the first call, and never keeps an idle process alive. */
export class WorkerThread<Api extends Calls> {
  readonly #file: string
  readonly #workerData: unknown
  readonly #idleMs: number | undefined
  readonly #waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>()
  #worker: Worker | undefined
  #idleTimer: NodeJS.Timeout | undefined
  #calls = 0

  /** With `idleMs`, it ends when it has had no call for so long, and gives its memory back. */
  constructor(name: string, workerData: unknown, idleMs?: number) {
    this.#file = builtFile(`cli/${name}.mjs`)
    this.#workerData = workerData
    this.#idleMs = idleMs
  }

  get isRunning(): boolean {
    return this.#worker !== undefined
  }

  call<Name extends keyof Api>(name: Name, ...args: Parameters<Api[Name]>): Promise<Awaited<ReturnType<Api[Name]>>> {
    return new Promise((resolve, reject) => {
      clearTimeout(this.#idleTimer)
      this.#worker ??= this.#start()
      this.#worker.postMessage({ id: ++this.#calls, name, args })
      this.#worker.ref()
      this.#waiting.set(this.#calls, { resolve, reject })
    })
  }

  async stop(): Promise<void> {
    const worker = this.#worker
    this.#forget(worker, new Error('the history is closed'))
    await worker?.terminate()
  }

  #start(): Worker {
    // The app's own flags, such as a loader, are not for it.
    const options = { execArgv: [], workerData: this.#workerData, resourceLimits: RESOURCE_LIMITS }
    // At `new Worker()`, Turbopack takes every file of the package for a module, and fails on the types.
    const worker: Worker = Reflect.construct(Worker, [this.#file, options])
    worker.on('error', (error) => this.#forget(worker, error))
    worker.on('exit', () => this.#forget(worker, new Error('its thread has ended')))
    return worker.on('message', ({ id, result, failure }: Reply) => {
      const call = this.#waiting.get(id)
      this.#waiting.delete(id)
      if (this.#waiting.size === 0) worker.unref()
      if (this.#waiting.size === 0 && this.#idleMs)
        this.#idleTimer = setTimeout(() => this.stop(), this.#idleMs).unref()
      if (failure === undefined) call?.resolve(result as never)
      else call?.reject(new Error(failure))
    })
  }

  #forget(worker: Worker | undefined, error: Error): void {
    if (worker !== this.#worker) return
    clearTimeout(this.#idleTimer)
    this.#worker = undefined
    for (const { reject } of this.#waiting.values()) reject(error)
    this.#waiting.clear()
  }
}
