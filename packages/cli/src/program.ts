import { Command, CommanderError, Option } from 'commander'
import { DENY_LIST_STYLES } from '../../analysis/src/index.ts'
import { printable } from '../../core/src/shared/index.ts'
import {
  commonFlags,
  configFlag,
  countingFlags,
  crawlersFlag,
  type FlagGroup,
  historyFlag,
  jsonFlag,
  logFlags,
  proofFlags,
  reportFlags,
  timeZoneFlag,
  webhookFlag,
} from './flags.ts'
import { VERSION } from './version.ts'

const WRONG_CALL = 2

const program = new Command('botvouch')
  .description('Tells real crawlers from impostors.')
  .version(VERSION)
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
const command = (name: string, description: string, ...groups: FlagGroup[]): Command =>
  groups.reduce((each, add) => add(each), program.command(name).description(description))

command('check', 'verify addresses, and show the evidence', commonFlags)
  .argument('<ip...>', 'addresses, or - to read one a line from standard input')
  .option('--ua <user-agent>', 'the user agent that the address sent', 'Googlebot')
  .option('--url <url>', 'also show what block mode does with a request for this URL, and by which rule')
  .addHelpText(
    'after',
    examples('check 66.249.66.1', 'check 157.55.39.1 --ua bingbot', 'check - --json < addresses.txt'),
  )
  .addHelpText('after', '\nExits with 0 if all are verified, 1 if any is spoofed, and otherwise 3.')
  .action(async (ips, flags) => (await import('./commands/check.ts')).check(ips, flags))

command('audit', 'verify the crawlers in access logs', logFlags, timeZoneFlag, reportFlags, commonFlags)
  .argument('<file...>', 'logs or patterns, plain or gzip, or - for standard input')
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

command('crawlers', 'list the known crawlers', commonFlags)
  .addHelpText('after', examples('crawlers', 'crawlers --crawlers openai,anthropic --json'))
  .action(async (flags) => (await import('./commands/crawlers.ts')).crawlers(flags))

command('ranges', "download the operators' address lists into a snapshot", commonFlags)
  .option('--out <file>', 'the snapshot to write or update (default: standard output)')
  .addHelpText('after', examples('ranges --out ranges.json', 'ranges --crawlers google > google.json'))
  .addHelpText('after', '\nExits with 1 if a list failed. Its old entry is kept.')
  .action(async (flags) => (await import('./commands/ranges.ts')).ranges(flags))

command(
  'serve',
  'check requests for nginx, Caddy or Traefik, in front of a site in any language',
  commonFlags,
  historyFlag,
)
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

command(
  'record',
  'judge access logs, and keep them in the history',
  logFlags,
  timeZoneFlag,
  historyFlag,
  webhookFlag,
  commonFlags,
)
  .argument('<file...>', 'logs or patterns, plain or gzip, or - for standard input')
  .option('--follow', 'go on as the files grow and rotate, until a signal comes')
  .addHelpText(
    'after',
    examples(
      'record /var/log/nginx/access.log*',
      "record '/var/log/nginx/{host}.access.log*'",
      'record access.log --follow --webhook https://hooks.slack.com/services/…',
    ),
  )
  .action(async (files, flags) => (await import('./commands/record.ts')).record(files, flags))

command(
  'report',
  'report on the history, and on what changed (default: --last 7d)',
  timeZoneFlag,
  reportFlags,
  historyFlag,
  configFlag,
  jsonFlag,
  crawlersFlag,
)
  .addHelpText('after', examples('report', 'report --last 30d --host example.com --html report.html'))
  .action(async (flags) => (await import('./commands/report.ts')).report(flags))

command(
  'alerts',
  'tell whether Googlebot or Bingbot is in trouble',
  webhookFlag,
  timeZoneFlag,
  historyFlag,
  configFlag,
  jsonFlag,
)
  .option('--at <time>', 'as of this time, and not of now')
  .addHelpText('after', examples('alerts', 'alerts --webhook https://hooks.slack.com/services/…'))
  .addHelpText('after', '\nExits with 1 if there is any alert.')
  .action(async (flags) => (await import('./commands/alerts.ts')).alerts(flags))

command(
  'dashboard',
  'show the history as a web page',
  historyFlag,
  countingFlags,
  timeZoneFlag,
  logFlags,
  configFlag,
  crawlersFlag,
  proofFlags,
  webhookFlag,
)
  .option('--listen <host:port>', 'where it answers', '127.0.0.1:8792')
  .option('--follow <file...>', 'also record these logs as they grow')
  .addHelpText(
    'after',
    examples('dashboard', 'dashboard --follow /var/log/nginx/access.log --sitemap https://example.com/sitemap.xml'),
  )
  .addHelpText('after', '\nTo listen beyond loopback, set BOTVOUCH_DASHBOARD_TOKEN. It is then the password.')
  .action(async (flags) => (await import('./commands/dashboard.ts')).dashboard(flags))

command('prune', 'delete old requests from the history', timeZoneFlag, historyFlag, configFlag)
  .requiredOption('--before <date>', 'delete what is older than this date or time')
  .addHelpText('after', examples('prune --before 2026-01-01'))
  .action(async (flags) => (await import('./commands/prune.ts')).prune(flags))

command('init', 'write a first settings file', configFlag)
  .addHelpText('after', examples('init'))
  .action(async (flags) => (await import('./commands/init.ts')).init(flags))

command('robots', 'print a robots.txt that says the same as your rules', configFlag)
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

export async function run(): Promise<void> {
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
}
