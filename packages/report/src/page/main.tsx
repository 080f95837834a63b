import { render } from 'preact'
import { useEffect, useRef } from 'preact/hooks'
import { printable } from '../../../core/src/shared/index.ts'
import { Anchor, PlaceContext, usePlace } from './address.tsx'
import { BlockOf, keyOf } from './blocks.tsx'
import { Filters } from './filters.tsx'
import { fromFacts, fromServer, queryText, type Source } from './source.ts'
import { useScreen } from './use-screen.ts'

/** Each with the views that belong to it. */
const MENU = [
  ['Overview', 'overview'],
  ['Crawler', 'crawler'],
  ['What broke', 'changes'],
  ['Sections', 'sections', 'section'],
  ['URLs', 'urls', 'url'],
  ['Sitemap', 'sitemap'],
  ['Crawl budget', 'budget'],
  ['AI and rules', 'ai'],
  ['New and impostors', 'new', 'impostor', 'bot'],
] as const

function App({ source }: { source: Source }) {
  const place = usePlace(source)
  const { view = 'overview', section, path, ip, bot } = place.route
  const { screen, route, failure, tried } = useScreen(source, place.route)
  const isLoading = tried !== place.route
  // After a failure, the figures of another address would mislead.
  const shown = isLoading || route === place.route ? screen : undefined
  const title = printable(shown?.title ?? (failure ? 'This cannot be shown' : 'Loading'))

  const heading = useRef<HTMLHeadingElement>(null)
  const hasMoved = useRef(false)
  useEffect(() => {
    if (hasMoved.current) {
      heading.current?.focus({ preventScroll: true })
      scrollTo(0, 0)
    }
    hasMoved.current = true
  }, [view, section, path, ip, bot])
  useEffect(() => {
    document.title = `${title} · botvouch`
  }, [title])

  return (
    <PlaceContext.Provider value={place}>
      <nav aria-label="Views">
        <b>botvouch</b>
        {MENU.map(([name, ...views]) => (
          <Anchor
            key={name}
            link={{ view: views[0] }}
            aria-current={views.some((each) => each === view) ? 'page' : undefined}
          >
            {name}
          </Anchor>
        ))}
      </nav>
      <main aria-busy={isLoading} data-whole={String(!shown?.isPartial)}>
        <header>
          <div>
            <h1 ref={heading} tabIndex={-1}>
              {title}
            </h1>
            <p class="lead">{printable(shown?.lead ?? '')}</p>
          </div>
          <Filters screen={screen} />
        </header>
        <p role="status" class={failure && !isLoading ? 'state failure' : 'state'}>
          {isLoading ? 'Counting the requests of this period…' : failure}
        </p>
        <PlaceContext.Provider value={{ ...place, route: route ?? place.route, isWhole: !screen?.isPartial }}>
          <div class="blocks" key={queryText(route ?? {})}>
            {shown?.blocks.map((block) => (
              <BlockOf key={keyOf(block)} block={block} />
            ))}
          </div>
        </PlaceContext.Provider>
        <p class="quiet footer">{shown?.footer}</p>
      </main>
    </PlaceContext.Provider>
  )
}

const facts = document.getElementById('facts')?.textContent
const root = document.getElementById('app') as HTMLElement
root.replaceChildren()
render(<App source={facts ? fromFacts(JSON.parse(facts)) : fromServer} />, root)
