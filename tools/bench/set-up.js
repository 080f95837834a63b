import { createVerifier } from '../../dist/index.mjs'
import { paired, report, timed } from './measure.js'

const withOwnRows = (count) => {
  const own = Array.from({ length: count }, (_, n) => ({
    token: `Own${n}Bot`,
    operator: `own${n}`,
    hosts: [`.own${n}.example`],
  }))
  return () => timed(() => createVerifier({ crawlers: ['all', ...own], dns: { servers: ['127.0.0.1:1'] } }))
}

export async function benchSetUp() {
  const { subject: all } = await paired(withOwnRows(0), withOwnRows(0))
  const { ratio, subject, baseline } = await paired(withOwnRows(4000), withOwnRows(1000))
  report('set-up with all crawlers (ms)', all.toFixed(1))
  report(
    '  with 4,000 more rows, to 1,000 more',
    ratio.toFixed(1),
    '≤ 4',
    `${subject.toFixed(1)} ms against ${baseline.toFixed(1)} ms`,
  )
}
