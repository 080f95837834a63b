// test/integration/package.test.js compiles the docs' code and follows their links.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { sampleLog } from '../../examples/demo/sample-log.ts'
import { FORMAT_NAMES } from '../../packages/logs/src/parser.ts'
import { run } from '../support/cli.js'

const read = (path) => readFileSync(path, 'utf8')

test("the README's audit is a real run on the shipped log", async () => {
  expect(read('examples/access.log')).toBe(sampleLog())
  const { stdout } = await run('npm', ['run', '-s', 'demo:audit'])
  const [, shown] = /\$ npx botvouch audit examples\/access\.log\n(.*?)```/s.exec(read('README.md'))
  for (const passage of shown.split('…\n')) expect(stdout).toContain(passage)
})

test('each warning code has its section', () => {
  const codes = Array.from(
    read('packages/core/src/shared/warnings.ts').matchAll(/^ {2}\| '(.*)'/gm),
    ([, code]) => `## ${code}`,
  )
  expect(read('docs/warnings.md').match(/^## .*/gm)).toEqual(codes)
})

test('each log format is documented', () => {
  expect(FORMAT_NAMES.filter((name) => !read('docs/log-formats.md').includes(`| \`${name}\``))).toEqual([])
})
