import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { paired, report } from './measure.js'

const importTime = (name) => () => {
  const script = `const start = performance.now(); await import('${name}'); console.log(performance.now() - start)`
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', script]))
}

const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0)

export async function benchFootprint() {
  const { ratio, subject, baseline } = await paired(importTime('botvouch/express'), importTime('express'), {
    rounds: 11,
    warmUps: 1,
  })
  report(
    'importing botvouch/express',
    ratio.toFixed(2),
    '',
    `${Math.round(subject)} ms against ${Math.round(baseline)} ms for express`,
  )

  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'))
  const withDependencies = (path) => [
    path,
    ...Object.keys(packages[path].dependencies ?? {}).flatMap((name) => withDependencies(`node_modules/${name}`)),
  ]
  const dependencies = [...new Set(withDependencies('').slice(1))]
  const megabytes = (bytes) => (bytes / 1e6).toFixed(2)
  const total = dependencies.reduce((sum, path) => sum + bytesIn(path), bytesIn('dist'))
  report(
    'installed size (MB)',
    megabytes(total),
    '',
    `${megabytes(bytesIn('dist'))} of its own code, and ${dependencies.length} packages`,
  )

  const inGzip = (folder, isWanted) =>
    Math.round(
      gzipSync(
        Buffer.concat(
          readdirSync(folder)
            .filter(isWanted)
            .map((name) => readFileSync(`${folder}/${name}`)),
        ),
      ).length / 1000,
    )
  report('every entry for edge runtimes, in gzip (kB)', inGzip('dist/edge', Boolean), '< 100')
  report(
    "the page's scripts and styles, in gzip (kB)",
    inGzip('dist/page', (name) => /\.(js|css)$/.test(name)),
    '< 150',
  )
}
