const OPERATORS = [
  'OpenAI',
  'DuckDuckGo',
  'ByteDance',
  'DeepSeek',
  'xAI',
  'LinkedIn',
  'AOL',
  'iAsk',
  'DataForSEO',
  'WordPress',
]

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

export const operatorName = (id: string): string =>
  OPERATORS.find((name) => name.toLowerCase() === id) ?? capitalised(id)

export const categoryName = (id: string): string =>
  capitalised(id.replace(/^(?:ai|seo)\b/, (word) => word.toUpperCase()).replace(/^AI-/, 'AI '))

export type NameOf = (crawlerId: string) => string

export function crawlerNames({ crawlers }: { crawlers: { id: string; name: string }[] }): NameOf {
  const names = new Map(crawlers.map(({ id, name }) => [id, name]))
  return (id) => names.get(id) ?? id
}
