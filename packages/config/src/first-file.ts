import { writeFileSync } from 'node:fs'
import { fileError } from '../../files/src/index.ts'

const FIRST_FILE = `# yaml-language-server: $schema=./node_modules/botvouch/schema.json

# report only watches. Change it to block when "botvouch doctor" has passed the site.
mode: report

# What stands in front of the app: false for nothing, loopback for a proxy on this machine, cloudflare…
# Block mode needs it.
# trustProxy: loopback

# Until this is on, an impostor who adds a header such as X-Real-IP passes as a visitor.
# Turn it on when "botvouch doctor" has passed every route to the site.
# strictProxy: true

crawlers: all

# By category, operator or crawler. "botvouch audit access.log" tries them on a log.
rules:
  # ai-training: { /: refuse, /docs/: allow }
  # seo: { perMinute: 30 }

# Answer /robots.txt with your own file and the rules, and make crawlers keep to it.
# robots: { file: robots.base.txt, publish: true, enforce: true }
`

/** Writes a first settings file, and never replaces one that exists. */
export function writeFirstFile(path: string): void {
  try {
    writeFileSync(path, FIRST_FILE, { flag: 'wx' })
  } catch (error) {
    throw fileError('write', path, error)
  }
}
