import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ENTRIES } from '../../tsdown.config.ts'

const manifest = JSON.parse(readFileSync('package.json', 'utf8'))
const SUBPATHS = { index: '.', instrumentation: './next/instrumentation', 'next-config': './next/config' }
const EDGE_CONDITIONS = ['workerd', 'edge-light', 'deno', 'worker']

test('package.json lists each entry ("npx vitest run exports -u" rewrites it)', async () => {
  const [exports, types] = [{}, {}]
  for (const [name, { edge }] of Object.entries(ENTRIES)) {
    const subpath = SUBPATHS[name] ?? `./${name}`
    // Self-hosted Next.js has a socket to stamp on Deno too.
    const conditions = name === 'instrumentation' ? EDGE_CONDITIONS.slice(0, 2) : EDGE_CONDITIONS
    const onEdge = { types: `./dist/${name}.d.mts`, default: `./dist/edge/${name}.mjs` }
    exports[subpath] = {
      ...(edge && Object.fromEntries(conditions.map((condition) => [condition, onEdge]))),
      import: `./dist/${name}.mjs`,
      require: `./dist/${name}.cjs`,
    }
    if (name !== 'index') types[subpath.slice(2)] = [`./dist/${name}.d.cts`]
  }
  exports['./schema.json'] = './schema.json'
  exports['./package.json'] = './package.json'
  const generated = { ...manifest, exports, typesVersions: { '*': types } }
  await expect(`${JSON.stringify(generated, undefined, 2)}\n`).toMatchFileSnapshot('../../package.json')
})

test('each library in the command line has its licence there', () => {
  const licences = readFileSync('dist/cli/LICENSES.txt', 'utf8').split(/^---$/m)
  const withText = licences.filter((entry) => /License Text/.test(entry)).map((entry) => /Name: (\S+)/.exec(entry)[1])
  expect(withText).toEqual(expect.arrayContaining(['commander', 'papaparse', 'prom-client', 'ioredis']))
})
