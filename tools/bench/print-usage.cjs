process.on('exit', () => require('node:fs').writeSync(2, `${JSON.stringify(process.resourceUsage())}\n`))
