import type { Health } from '../../core/src/shared/index.ts'
import { warn } from '../../terminal/src/index.ts'

/** Reads the settings again on SIGHUP. A wrong file changes nothing. */
export class Reloader {
  loadedAt: number = Date.now()
  /** Why the last reload failed, if it did. */
  failure: string | undefined
  #last: Promise<void> = Promise.resolve()

  constructor(reload: () => Promise<void>) {
    process.removeAllListeners('SIGHUP').on('SIGHUP', () => {
      this.#last = this.#last.then(reload).then(
        () => this.#succeeded(),
        (error: Error) => this.#failed(error),
      )
    })
  }

  addTo(health: Health): Health {
    const message = this.failure
    return message ? { ok: false, problems: [{ code: 'config-failed', message }, ...health.problems] } : health
  }

  #succeeded(): void {
    this.failure = undefined
    this.loadedAt = Date.now()
    warn('The settings were read again.')
  }

  #failed({ message }: Error): void {
    this.failure = `The earlier settings stay in use: ${message.replace(/^botvouch: /, '')}`
    warn(this.failure)
  }
}
