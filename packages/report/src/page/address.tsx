// The view, the period, the host and the crawler are in the address, so Back, reload and a pasted link work.
import { type ComponentChildren, createContext } from 'preact'
import { useContext, useEffect, useState } from 'preact/hooks'
import type { Link } from '../section.ts'
import type { Route } from '../views/view.ts'
import { queryText, type Source } from './source.ts'

const NAMES = ['view', 'since', 'until', 'last', 'host', 'crawler', 'section', 'path', 'site', 'ip', 'bot']
/** Views that are about all crawlers, or always about one. The chosen crawler is kept for the next view. */
export const WITHOUT_CRAWLER = ['overview', 'ai', 'sitemap', 'impostor', 'bot']

export interface Place {
  source: Source
  route: Route
  hrefOf(route: Route): string
  /** With `replaces`, Back skips the address that it leaves. */
  go(route: Route, replaces?: boolean): void
  /** The view that is shown has all its parts. */
  isWhole?: boolean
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
  function go(next: Route, replaces = false): void {
    history[replaces ? 'replaceState' : 'pushState'](null, '', hrefOf(next))
    setRoute(read())
  }
  return { source, route, hrefOf, go }
}

/** The period stays, and so do the host and the crawler, unless the link names others. */
function routeTo({ route: { since, until, last, host, crawler } }: Place, link: Link): Route {
  return { since, until, last, host, crawler, ...link } as Route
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
