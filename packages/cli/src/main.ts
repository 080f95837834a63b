#!/usr/bin/env node
// This file loads nothing else at first, so that a script can ask for the version cheaply.
import { VERSION } from './version.ts'

if (process.argv.length === 3 && process.argv[2] === '--version') console.log(VERSION)
else await (await import('./program.ts')).run()
