// test/integration/package.test.js compiles the docs' code.
import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { sampleLog } from '../../examples/demo/sample-log.ts'
import { FORMAT_NAMES } from '../../packages/logs/src/parser.ts'
import { run } from '../support/cli.js'

const read = (path) => readFileSync(path, 'utf8')
const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  'SECURITY.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
]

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

test('each link leads to a file that is packed, and to a heading that exists', async () => {
  const { stdout } = await run('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'])
  const packed = JSON.parse(stdout.slice(stdout.search(/^\[/m)))[0].files.map(({ path }) => path)
  const anchorsIn = (page) =>
    Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = PAGES.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g))
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page
        return !packed.includes(target) || (anchor && !anchorsIn(target).includes(anchor))
      })
      .map(([link]) => `${page}: ${link}`),
  )
  expect(broken).toEqual([])
})
