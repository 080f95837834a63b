import { execFile } from 'node:child_process'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { SimulatedDns } from '../../examples/demo/simulated-dns.ts'
import { snapshot } from './traffic.js'

export const run = promisify(execFile)

// CommonJS, since --import would load the ES module loader into the baseline too.
const PRINT_USAGE = ['--require', './tools/bench/print-usage.cjs']

/** Runs Node with an empty environment. It gives the output, the time, the CPU time and the peak memory. */
export async function runNode(...args) {
  const start = performance.now()
  const { stdout, stderr } = await run(process.execPath, [...PRINT_USAGE, ...args], {
    maxBuffer: 1e9,
    env: {},
    // `alerts` exits with 1 if it finds any.
  }).catch((error) => (error.code === 1 ? error : Promise.reject(error)))
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split('\n').at(-1))
  return {
    stdout,
    ms: performance.now() - start,
    cpuMs: (userCPUTime + systemCPUTime) / 1000,
    peakMb: Math.round((maxRSS * 1024) / 1e6),
  }
}

export const cli = (...args) => runNode('dist/cli.mjs', ...args)

/** Release 0.3.0, which the figures are compared with. */
const RELEASE = '76a6353'

/** Builds that release once, and gives the path of its command. */
export async function releasedCli() {
  const folder = join('.tools', RELEASE)
  const script = `git archive ${RELEASE} --prefix="$0/" | tar -x && cd "$0" && npm ci && npm run build`
  if (!existsSync(join(folder, 'dist/cli.mjs'))) await run('sh', ['-c', script, folder], { maxBuffer: 1e9 })
  return join(folder, 'dist/cli.mjs')
}

/** Gives `work` a folder, and a way to run the commands that judge, against DNS on loopback. */
export async function withCli(work) {
  const folder = mkdtempSync(join(tmpdir(), 'botvouch-bench-'))
  const dns = await SimulatedDns.start()
  const pathOf = (name) => join(folder, name)
  writeFileSync(pathOf('ranges.json'), JSON.stringify(snapshot()))
  const offline = ['--dns-server', dns.address, '--ranges', pathOf('ranges.json')]
  try {
    await work({
      pathOf,
      judge: (...args) => cli(...args, ...offline),
      offline,
    })
  } finally {
    dns.stop()
    rmSync(folder, { recursive: true })
  }
}
