import type { IncomingMessage } from 'node:http'
import { builtInTable } from '../../../core/src/crawlers/index.ts'
import { type AdapterOptions, checkDoctorToken, type Mode } from '../../../core/src/gate/index.ts'
import { compileTrust } from '../../../core/src/proxies/index.ts'
import { readRulesFile } from '../../../files/src/index.ts'
import { connectRedis, startServe } from '../../../serve/src/index.ts'
import { warn } from '../../../terminal/src/index.ts'
import { type CommonFlags, crawlersIn } from '../flags.ts'
import { verifierOptionsFor } from '../verifier.ts'

interface ServeFlags extends CommonFlags {
  listen: string
  mode: Mode
  trustProxy: string
  strictProxy?: boolean
  rules?: string
  redis?: string
}

export async function serve(flags: ServeFlags): Promise<void> {
  await startServe(flags.listen, await gateOptionsFor(flags))
}

/** The gate checks its options too, but its errors would not name the flags. */
async function gateOptionsFor(flags: ServeFlags): Promise<AdapterOptions<IncomingMessage>> {
  const { mode, trustProxy, strictProxy, rules, redis } = flags
  const { hops, proxies, platformHeader } = compileTrust(trustProxy, strictProxy, '--trust-proxy')
  if (!hops && !proxies && !platformHeader) warn("--trust-proxy trusts nothing, so the proxy's own address is checked.")
  // A container's configuration gives an empty value for a variable that is not set.
  const doctorToken = process.env.BOTVOUCH_DOCTOR_TOKEN || undefined
  if (doctorToken !== undefined) checkDoctorToken('the doctorToken in BOTVOUCH_DOCTOR_TOKEN', doctorToken)

  return {
    ...(await verifierOptionsFor(flags)),
    mode,
    trustProxy,
    strictProxy,
    doctorToken,
    crawlers: crawlersIn(flags).enabled.map(({ id }) => id),
    rules: rules === undefined ? undefined : Object.fromEntries((await readRulesFile(rules, builtInTable())).rules),
    store: redis === undefined ? undefined : await connectRedis(redis),
  }
}
