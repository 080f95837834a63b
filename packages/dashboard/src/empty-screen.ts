import { DEFAULT_HISTORY, nameOfPlace } from '../../history/src/index.ts'
import type { Screen } from '../../report/src/index.ts'
import type { DashboardSettings } from './queries.ts'

const quotedForShell = (text: string): string =>
  /^[\w./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`

/** Shows how to fill this very history. A URL is shown without its user and password. */
export function emptyScreen({ place, isInApp }: DashboardSettings): Screen {
  const name = nameOfPlace(place)
  const flag = place === DEFAULT_HISTORY ? '' : ` --history ${quotedForShell(name)}`
  const lines: [string, string][] = [
    [
      'From your app.',
      isInApp ? 'botvouch({ history })' : `botvouch({ history: openHistory(${JSON.stringify(name)}) })`,
    ],
    ['From your logs, once or from cron.', `botvouch record '/var/log/nginx/access.log*'${flag}`],
    ['From a log as it grows.', `botvouch record --follow /var/log/nginx/access.log${flag}`],
  ]
  return {
    title: 'The history is empty',
    lead: `Nothing is known yet. Fill it in one of these ways, and this page shows it by itself.${name === place ? '' : ' Add the user and the password to the URL.'}`,
    blocks: [{ kind: 'settings', title: 'To fill it', lines }],
    crawlers: [],
    hosts: [],
    footer: '',
    isPartial: false,
  }
}
