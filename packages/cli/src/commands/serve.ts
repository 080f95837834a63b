import type { IncomingMessage } from 'node:http'
import { type AdapterOptions, checkDoctorToken, type Mode } from '../../../core/src/gate/index.ts'
import { compileTrust } from '../../../core/src/proxies/index.ts'
import type { Store } from '../../../core/src/shared/index.ts'
import { DEFAULT_TIMEOUT_MS } from '../../../core/src/verify/index.ts'
import { connectRedis, startServe } from '../../../serve/src/index.ts'
import { warn } from '../../../terminal/src/index.ts'
import type { CommonFlags } from '../flags.ts'
import { givenHistory, type HistoryFlags, keepMsOf } from '../history-flags.ts'
import { type CommandSettings, settingsFor, settingsPath } from '../settings.ts'
import { proofOptionsFor } from '../verifier.ts'

interface ServeFlags extends CommonFlags, HistoryFlags {
  listen: string
  mode?: Mode
  trustProxy?: string
  strictProxy?: boolean
  redis?: string
}

export async function serve(flags: ServeFlags): Promise<void> {
  // A file that is gone at a reload is a fault, and no reason to run with none.
  const path = settingsPath(flags)
  let inUse = await settingsFor(flags, path)
  const place = givenHistory(flags, inUse)
  const history =
    place === undefined ? undefined : { place, keep: keepMsOf(inUse) === undefined ? undefined : inUse.file?.keep }
  let store: Promise<Store> | undefined
  await startServe(flags.listen, history, async () => {
    const settings = await settingsFor(flags, path)
    checkNoneEmptied(settings, inUse)
    const options = await gateOptionsFor(flags, settings)
    inUse = settings
    if (flags.redis !== undefined) store ??= connectRedis(flags.redis)
    return { ...options, store: await store }
  })
}

/** A file is empty for a moment while it is rewritten. Read then, it would turn blocking off. */
function checkNoneEmptied({ file }: CommandSettings, before: CommandSettings): void {
  const emptied = file?.emptyInputs.find((path) => !before.file?.emptyInputs.includes(path))
  if (emptied) throw new Error(`${emptied} is empty. Send SIGHUP again when it is written, or restart if you mean it.`)
}

/** The gate checks its options too, but its errors would not name the flags. */
async function gateOptionsFor(
  flags: ServeFlags,
  { options }: CommandSettings,
): Promise<AdapterOptions<IncomingMessage>> {
  const trustProxy = flags.trustProxy ?? options.trustProxy ?? 'loopback'
  const { hops, proxies, platformHeader } = compileTrust(trustProxy, false, '--trust-proxy')
  if (!hops && !proxies && !platformHeader) warn("--trust-proxy trusts nothing, so the proxy's own address is checked.")
  // A container's configuration gives an empty value for a variable that is not set.
  const doctorToken = process.env.BOTVOUCH_DOCTOR_TOKEN || undefined
  if (doctorToken !== undefined) checkDoctorToken('the doctorToken in BOTVOUCH_DOCTOR_TOKEN', doctorToken)

  return {
    ...options,
    ...(await proofOptionsFor(flags, options)),
    mode: flags.mode ?? options.mode ?? 'report',
    trustProxy,
    strictProxy: flags.strictProxy ?? options.strictProxy,
    doctorToken: doctorToken ?? options.doctorToken,
    crawlers: options.crawlers ?? 'all',
    timeoutMs: flags.timeout ?? options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
  }
}
