#!/usr/bin/env node
// It loads nothing else, so that a script can ask for the version cheaply.
import { VERSION } from './version.ts'

if (process.argv.length === 3 && process.argv[2] === '--version') console.log(VERSION)
else await (await import('./program.ts')).run()
