import { execFile } from 'node:child_process'
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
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
  })
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split('\n').at(-1))
  return {
    stdout,
    ms: performance.now() - start,
    cpuMs: (userCPUTime + systemCPUTime) / 1000,
    peakMb: Math.round((maxRSS * 1024) / 1e6),
  }
}

export const cli = (...args) => runNode('dist/cli.mjs', ...args)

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
      async buildRelease(commit) {
        const script = `git archive ${commit} --prefix=release/ | tar -xC "$0" && cd "$0/release" && npm ci && npm run build`
        await run('sh', ['-c', script, folder], { maxBuffer: 1e9 })
        return (...args) => runNode(pathOf('release/dist/cli.mjs'), ...args, ...offline)
      },
    })
  } finally {
    dns.stop()
    rmSync(folder, { recursive: true })
  }
}

/** Appends `count` of the combined lines, again and again, with times that are `stepMs` apart. */
export function appendDated(path, lines, { count, start, stepMs }) {
  for (let done = 0; done < count; done += lines.length) {
    const dated = lines.slice(0, count - done).map((line, n) => {
      const [, day, month, year, clock] = new Date(start + (done + n) * stepMs).toUTCString().split(' ')
      return line.replace(/\[.*?\]/, `[${day}/${month}/${year}:${clock} +0000]`)
    })
    appendFileSync(path, `${dated.join('\n')}\n`, 'latin1')
  }
}
