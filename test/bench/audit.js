import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { SimulatedDns } from '../../examples/demo/simulated-dns.ts'
import { paired, report, timed } from './measure.js'
import { snapshot } from './traffic.js'

const run = promisify(execFile)
const PRINT_PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'

export async function benchAudit({ lines }) {
  const folder = mkdtempSync(join(tmpdir(), 'botvouch-bench-'))
  const [log, ranges] = [join(folder, 'access.log'), join(folder, 'ranges.json')]
  const dns = await SimulatedDns.start()
  let peakMb
  async function audit(millions) {
    const args = ['audit', ...Array(millions).fill(log), '--json', '--dns-server', dns.address, '--ranges', ranges]
    const { stdout, stderr } = await run(process.execPath, ['--import', PRINT_PEAK_MEMORY, 'dist/cli.mjs', ...args], {
      maxBuffer: 1e8,
      env: {},
    })
    assert.equal(JSON.parse(stdout).lines.read, millions * 1e6)
    peakMb = Math.round((Number(/\d+\s*$/.exec(stderr)) * 1024) / 1e6)
  }
  const grep = () => run('grep', ['-ci', 'googlebot', log], { env: { ...process.env, LC_ALL: 'C' } })

  try {
    writeFileSync(ranges, JSON.stringify(snapshot()))
    for (let n = 0; n < 1e6; n += lines.length) appendFileSync(log, `${lines.join('\n')}\n`, 'latin1')
    const { ratio, subject, baseline } = await paired(
      () => timed(() => audit(1)),
      () => timed(grep),
      { rounds: 7, warmUps: 1 },
    )
    report(
      'audit, a million lines',
      ratio.toFixed(1),
      '≤ 10',
      `${Math.round(subject)} ms against ${Math.round(baseline)} ms for grep`,
    )
    report(
      'audit, time for ten million lines over one million',
      ((await timed(() => audit(10))) / subject).toFixed(1),
      '≈ 10',
    )
    report('audit, peak memory at ten million lines (MB)', peakMb, '< 200')
  } finally {
    dns.stop()
    rmSync(folder, { recursive: true })
  }
}
