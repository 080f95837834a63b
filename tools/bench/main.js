// npm run bench [-- [LOG] [--only NAME]]. docs/speed.md has the method.
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { benchAdapters } from './adapters.js'
import { benchAudit, benchImpostors, benchStart } from './audit.js'
import { benchFootprint } from './footprint.js'
import { benchGrowth, benchHistory } from './history.js'
import { report } from './measure.js'
import { benchLongHeaders, benchPerRequest } from './per-request.js'
import { benchPolicy } from './policy.js'
import { benchServe } from './serve.js'
import { benchSetUp } from './set-up.js'
import { benchSignatures } from './signatures.js'
import { benchRecording, benchThroughput } from './throughput.js'
import { loadTraffic } from './traffic.js'

const BENCHES = {
  requests: benchPerRequest,
  adapters: benchAdapters,
  headers: benchLongHeaders,
  policy: benchPolicy,
  'set-up': benchSetUp,
  signatures: benchSignatures,
  throughput: benchThroughput,
  serve: benchServe,
  audit: benchAudit,
  impostors: benchImpostors,
  start: benchStart,
  history: benchHistory,
  growth: benchGrowth,
  recording: benchRecording,
  footprint: benchFootprint,
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', multiple: true } },
})
const names = values.only ?? Object.keys(BENCHES)
if (!names.every((name) => name in BENCHES)) throw new Error(`--only takes one of: ${Object.keys(BENCHES).join(', ')}`)
const traffic = loadTraffic(positionals[0])

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}\n`)
report('Work', 'Figure', 'Goal')
for (const name of names) await BENCHES[name](traffic)
