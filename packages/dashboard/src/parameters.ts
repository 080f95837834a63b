import { readScope, type Scope, withDefaultPeriod } from '../../analysis/src/index.ts'
import { show } from '../../core/src/shared/index.ts'
import type { TimeZone } from '../../logs/src/index.ts'
import { isView, type Route, type TableQuery } from '../../report/src/index.ts'
import { Refusal } from './answer.ts'

const OF_SCOPE = ['since', 'until', 'last', 'host']
const OF_VIEW = [...OF_SCOPE, 'view', 'crawler', 'section', 'path', 'site', 'ip', 'bot', 'whole']

export const PARAMETERS = {
  report: OF_SCOPE,
  view: OF_VIEW,
  table: [...OF_VIEW, 'table', 'sort', 'descending', 'search', 'offset'],
}

export type Given = Route & Partial<Record<'whole' | 'table' | 'sort' | 'descending' | 'search' | 'offset', string>>

export function readParameters(query: URLSearchParams, known: string[]): Given {
  const names = [...query.keys()]
  const wrong = names.find((name, at) => !known.includes(name) || names.indexOf(name) < at)
  if (wrong !== undefined)
    throw new Refusal(400, `The parameter ${show(wrong)} is unknown or repeated. Use any of: ${known.join(', ')}.`)
  const given: Given = Object.fromEntries([...query].filter(([, value]) => value !== ''))
  if (given.view !== undefined && !isView(given.view)) throw new Refusal(400, `There is no view ${show(given.view)}.`)
  return given
}

export function scopeIn(given: Given, zone: TimeZone): Scope {
  try {
    return readScope(withDefaultPeriod(given), zone)
  } catch (error) {
    throw new Refusal(400, `${(error as Error).message.replace(/--(?=since|until|last|host)/g, '')}.`)
  }
}

export function tableQueryIn({ sort, descending, search, offset }: Given): TableQuery {
  const wholeNumber = (name: string, text: string | undefined): number | undefined => {
    if (text !== undefined && !/^\d{1,9}$/.test(text)) throw new Refusal(400, `${name} must be a whole number.`)
    return text === undefined ? undefined : Number(text)
  }
  return {
    sort: wholeNumber('sort', sort),
    descending: descending === 'true',
    search,
    offset: wholeNumber('offset', offset),
  }
}
