import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** Packs the package once, into a folder outside the checkout that also holds the tests' projects. */
export default function setup({ provide }) {
  const workspace = mkdtempSync(join(tmpdir(), 'botvouch-integration-'))
  execFileSync('npm', ['pack', '--pack-destination', workspace], { stdio: 'pipe' })
  provide('tarball', join(workspace, readdirSync(workspace)[0]))
  provide('workspace', workspace)
  return () => rm(workspace, { recursive: true, force: true })
}
