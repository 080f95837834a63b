// The snapshot shows each change to the public types in review.
import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { run } from '../support/cli.js'

const require = createRequire(import.meta.url)
const entries = Object.entries(require('../../package.json').exports).filter(([, target]) => target.import)

test('the public types are as reviewed', async () => {
  const printer = ts.createPrinter({ removeComments: true })
  const statementsOf = (file) => {
    const source = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest)
    const isPlumbing = (statement) => ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement)
    return source.statements
      .filter((statement) => !isPlumbing(statement))
      .map((statement) => printer.printNode(ts.EmitHint.Unspecified, statement, source))
  }
  const files = entries.map(([, target]) => target.import.replace('.mjs', '.d.mts'))
  const sharedFiles = readdirSync('dist')
    .map((name) => `./dist/${name}`)
    .filter((file) => file.endsWith('.d.mts') && !files.includes(file))
  const exportsOf = (file) => /^export \{.*\};$/m.exec(readFileSync(file, 'utf8'))[0]

  const sections = [
    ...entries.map(([name], index) => [
      `// botvouch${name.slice(1)}`,
      ...statementsOf(files[index]),
      exportsOf(files[index]),
    ]),
    ['// Shared', ...sharedFiles.flatMap(statementsOf).sort()],
  ]
  await expect(`${sections.map((lines) => lines.join('\n')).join('\n\n')}\n`).toMatchFileSnapshot(
    '../fixtures/public-api.txt',
  )
})

test('the edge build has no Node built-in, and only two entries load more than two packages', () => {
  const importsIn = (name) =>
    Array.from(readFileSync(`dist/edge/${name}`, 'utf8').matchAll(/^import .*"([^.].*)";$/gm), ([, from]) => from)
  const others = readdirSync('dist/edge').flatMap((name) =>
    importsIn(name)
      .filter((from) => from !== 'ipaddr.js' && from !== 'lru-cache')
      .map((from) => `${name}: ${from}`),
  )
  expect(others.sort()).toEqual(['fastify.mjs: fastify-plugin', 'signatures.mjs: structured-headers'])
})

test('a program compiles against the built types', { timeout: 120_000 }, async () => {
  const flags = '--noEmit --strict --noUncheckedIndexedAccess --skipLibCheck --module nodenext --types node'.split(' ')
  const tsc = ['node_modules/typescript/bin/tsc', ...flags, 'test/package/types.mts']
  expect(await run(process.execPath, tsc)).toMatchObject({ stdout: '', code: 0 })
})
