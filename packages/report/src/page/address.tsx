// The view, the period, the host and the crawler are in the address, so Back, reload and a pasted link work.
import { type ComponentChildren, createContext } from 'preact'
import { useContext, useEffect, useState } from 'preact/hooks'
import type { Link } from '../section.ts'
import type { Route } from '../views/view.ts'
import { queryText, type Source } from './source.ts'

const NAMES = ['view', 'since', 'until', 'last', 'host', 'crawler', 'section', 'path']
/** These views are about all crawlers, or always about one. */
export const WITHOUT_CRAWLER = ['overview', 'ai', 'sitemap']

export interface Place {
  source: Source
  route: Route
  hrefOf(route: Route): string
  go(route: Route): void
}

export const PlaceContext = createContext(undefined as unknown as Place)

export function usePlace(source: Source): Place {
  // A file cannot change its query.
  const mark = source.version ? '?' : '#'
  const read = (): Route =>
    Object.fromEntries(
      [...new URLSearchParams(location[source.version ? 'search' : 'hash'].slice(1))].filter(([name]) =>
        NAMES.includes(name),
      ),
    )
  const [route, setRoute] = useState(read)
  useEffect(() => {
    const update = (): void => setRoute(read())
    addEventListener('popstate', update)
    return () => removeEventListener('popstate', update)
  })
  const hrefOf = (next: Route): string => mark + queryText(next)
  function go(next: Route): void {
    history.pushState(null, '', hrefOf(next))
    setRoute(read())
  }
  return { source, route, hrefOf, go }
}

/** The period stays, and so do the host and the crawler, unless the link names others. */
function routeTo({ source, route }: Place, link: Link): Route {
  const { section, path, host, crawler, ...period } = route
  return {
    ...period,
    host: source.version && host,
    crawler: WITHOUT_CRAWLER.includes(link.view) ? undefined : crawler,
    ...link,
  }
}

export function Anchor({
  link,
  children,
  ...rest
}: {
  link: Link
  children: ComponentChildren
  class?: string
  'aria-current'?: 'page' | undefined
}) {
  const place = useContext(PlaceContext)
  const next = routeTo(place, link)
  function onClick(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    place.go(next)
  }
  return (
    <a href={place.hrefOf(next)} onClick={onClick} {...rest}>
      {children}
    </a>
  )
}
