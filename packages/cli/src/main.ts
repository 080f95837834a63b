#!/usr/bin/env node
import { createRequire } from 'node:module'
import { Command, CommanderError, Option } from 'commander'
import { DENY_LIST_STYLES } from '../../analysis/src/index.ts'
import { printable } from '../../core/src/shared/index.ts'
import { FORMAT_NAMES } from '../../logs/src/index.ts'
import { addCommonFlags, addConfigFlag } from './flags.ts'

const WRONG_CALL = 2
const { version } = createRequire(import.meta.url)('botvouch/package.json') as { version: string }

const program = new Command('botvouch')
  .description('Tells real crawlers from impostors.')
  .version(version)
  .exitOverride()
  .configureOutput({
    outputError: (text) =>
      fail(
        text
          .replace(/^error: /, '')
          .trim()
          .replaceAll('\n', ' '),
      ),
  })
  .addHelpText('after', examples('audit access.log', 'doctor https://example.com', 'check 66.249.66.1', 'audit --help'))

// Each command is loaded when it is run, with the libraries that only it needs.
const command = (name: string, description: string): Command => program.command(name).description(description)

command('check', 'verify addresses, and show the evidence')
  .argument('<ip...>', 'addresses, or - to read one a line from standard input')
  .option('--ua <user-agent>', 'the claim to verify', 'Googlebot')
  .option('--url <url>', 'also show what block mode does with a request for this URL, and by which rule')
  .addHelpText(
    'after',
    examples('check 66.249.66.1', 'check 157.55.39.1 --ua bingbot', 'check - --json < addresses.txt'),
  )
  .addHelpText('after', '\nExits with 0 if all are verified, 1 if any is spoofed, and otherwise 3.')
  .action(async (ips, flags) => (await import('./commands/check.ts')).check(ips, flags))

command('audit', 'verify the crawlers in access logs')
  .argument('<file...>', 'logs, plain or gzip, or - for standard input')
  .option('--trust-proxy <proxies>', 'what stood in front of the server: a hop count, or addresses, CIDRs and names')
  .option('--strict-proxy', '--trust-proxy covers every route, so forged headers are ignored')
  .addOption(new Option('--format <name>', 'read only this format, instead of detecting it').choices(FORMAT_NAMES))
  .addOption(
    new Option(
      '--log-format <string>',
      "nginx's log_format or Apache's LogFormat, as it is in the configuration",
    ).conflicts(['format', 'field']),
  )
  .option(
    '--field <name=key>',
    'the key or column of a fact, in JSON, CSV, TSV, LTSV or logfmt (repeatable)',
    (flag: string, earlier: string[] = []) => [...earlier, flag],
  )
  .option('--encoding <name>', "the logs' encoding, unless a byte order mark gives it (default: utf-8)")
  .option('--since <date>', 'only requests from this date or time on')
  .option('--until <date>', 'only requests up to this time, or to the end of this date')
  .option('--last <period>', 'only the period that ends now, such as 7d or 24h')
  .option('--time-zone <name>', 'for times with no offset, and for the dates shown and given (default: UTC)')
  .option('--verified-only', "leave a crawler's unverifiable requests out of what it did")
  .option(
    '--sitemap <file|url>',
    'compare this sitemap with what Googlebot fetched (repeatable)',
    (place: string, earlier: string[] = []) => [...earlier, place],
  )
  .option('--coverage <file>', 'write one row for each page of the sitemap, and each orphan')
  .option('--host <name>', 'only requests for this site')
  .option('--robots <file>', 'count the requests that this robots.txt forbids')
  .option('--rules <file>', 'show what block mode would have done with these rules, given as JSON')
  .option('--html <file>', 'write the report as one self-contained page')
  .option('--csv <file>', 'write one row for each claimed request')
  .option('--urls <file>', 'write one row for each crawler and URL, with its last crawl and status')
  .addOption(
    new Option('--deny-list <style>', 'print the impostors instead of the summary')
      .choices(DENY_LIST_STYLES)
      .conflicts('json'),
  )
  .addHelpText(
    'after',
    examples(
      'audit access.log access.log.*.gz --html report.html',
      'audit access.log --trust-proxy private',
      'audit access.log --deny-list nginx > impostors.conf',
    ),
  )
  .action(async (files, flags) => (await import('./commands/audit.ts')).audit(files, flags))

command('crawlers', 'list the known crawlers')
  .addHelpText('after', examples('crawlers', 'crawlers --crawlers openai,anthropic --json'))
  .action(async (flags) => (await import('./commands/crawlers.ts')).crawlers(flags))

command('ranges', "download the operators' address lists into a snapshot")
  .option('--out <file>', 'the snapshot to write or update (default: standard output)')
  .addHelpText('after', examples('ranges --out ranges.json', 'ranges --crawlers google > google.json'))
  .addHelpText('after', '\nExits with 1 if a list failed. Its old entry is kept.')
  .action(async (flags) => (await import('./commands/ranges.ts')).ranges(flags))

command('serve', 'check requests for nginx, Caddy or Traefik, in front of a site in any language')
  .requiredOption('--listen <host:port>', 'where the proxy asks, such as 127.0.0.1:8790')
  .addOption(
    new Option('--mode <mode>', 'block refuses impostors and applies the rules (default: report)').choices([
      'report',
      'block',
    ]),
  )
  .option('--trust-proxy <proxies>', 'the proxy that asks, and what stands in front of it (default: loopback)')
  .option('--strict-proxy', '--trust-proxy covers every route, so forged headers are ignored')
  .option('--rules <file>', 'which crawlers to refuse or to limit, as JSON')
  .option('--redis <url>', 'share DNS evidence and counts')
  .addHelpText('after', examples('serve --listen 127.0.0.1:8790 --mode block >> visits.jsonl'))
  .addHelpText(
    'after',
    '\nAnswers /check, /ping, /health and /metrics. SIGHUP reads the settings again. Set BOTVOUCH_DOCTOR_TOKEN to let the doctor in.',
  )
  .action(async (flags) => (await import('./commands/serve.ts')).serve(flags))

for (const each of program.commands) addCommonFlags(each)

addConfigFlag(command('init', 'write a first settings file'))
  .addHelpText('after', examples('init'))
  .action(async (flags) => (await import('./commands/init.ts')).init(flags))

addConfigFlag(command('robots', 'print a robots.txt that says the same as your rules'))
  .option('--host <name>', 'for this one of the sites')
  .option('--rules <file>', 'the rules, as JSON')
  .option('--base <file>', 'your own robots.txt, which stays in force for every crawler that is not refused')
  .addHelpText(
    'after',
    examples('robots > public/robots.txt', 'robots --rules rules.json --base robots.base.txt > public/robots.txt'),
  )
  .action(async (flags) => (await import('./commands/robots.ts')).robots(flags))

command('doctor', "test a live site's proxy set-up from outside")
  .argument('<url>', 'where the app answers; the doctor asks only for random paths under it')
  .addOption(new Option('--token <token>', "the app's doctorToken").env('BOTVOUCH_DOCTOR_TOKEN'))
  .option('--my-ip <ip>', "this machine's public address, which the app should find")
  .option('--origin <url>', "the app's own address behind the proxy, which should not answer")
  .option('--json', 'print JSON')
  .addHelpText(
    'after',
    examples('doctor https://example.com', 'doctor https://example.com --origin http://203.0.113.5:3000'),
  )
  .addHelpText('after', '\nExits with 0 if there is no finding, 1 if there is any, and 2 if no adapter answered.')
  .action(async (url, flags) => (await import('./commands/doctor.ts')).doctor(url, flags))

function examples(...calls: string[]): string {
  return `\nExamples:\n${calls.map((call) => `  botvouch ${call}`).join('\n')}`
}

function fail(cause: string): void {
  // The core's errors already begin with the name.
  process.stderr.write(`${cause.startsWith('botvouch: ') ? '' : 'botvouch: '}${printable(cause)}\n`)
}

// A reader such as `head` may leave early. That is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return
  fail(`cannot write to standard output: ${error.message}`)
  process.exit(WRONG_CALL)
})
process.stderr.on('error', () => {})
// exit() runs the handlers, so that unfinished output files are removed.
process.once('SIGINT', () => process.exit(130))
process.once('SIGTERM', () => process.exit(143))
process.once('SIGHUP', () => process.exit(129))

try {
  await program.parseAsync()
} catch (error) {
  if (!(error instanceof CommanderError)) fail((error as Error).message)
  // Exit now, without waiting for the look-ups that are still running.
  process.exit(error instanceof CommanderError && error.exitCode === 0 ? 0 : WRONG_CALL)
}
