import { useContext, useEffect, useState } from 'preact/hooks'
import { printable } from '../../../core/src/shared/index.ts'
import { count, plural } from '../../../terminal/src/index.ts'
import { type Cell, isFigure, textOf } from '../section.ts'
import { PAGE_ROWS, type TableQuery } from '../views/table-page.ts'
import type { TablePage } from '../views/view.ts'
import { Anchor, PlaceContext } from './address.tsx'

/** On a narrow screen, a table with more columns becomes a list. */
const NARROW_COLUMNS = 3
/** A shorter table needs no search. */
const FEW_ROWS = 8
const TYPING_MS = 150

function TableCell({ cell, label }: { cell: Cell; label: string | undefined }) {
  const text = printable(textOf(cell))
  return (
    <td data-label={label} class={isFigure(cell) ? 'figure' : text.length < 20 ? 'short' : undefined}>
      {typeof cell === 'object' && 'link' in cell ? <Anchor link={cell.link}>{text}</Anchor> : text}
    </td>
  )
}

interface RowsProps {
  title: string
  columns: string[]
  rows: Cell[][]
  /** A row that shows which columns hold figures. */
  sample?: Cell[] | undefined
  query?: TableQuery
  onSort?(column: number): void
}

export function Rows({ title, columns, rows, sample = rows[0], query, onSort }: RowsProps) {
  const orderOf = (at: number) => (query?.sort !== at ? undefined : query.descending ? 'descending' : 'ascending')
  return (
    <table aria-label={title} class={columns.length > NARROW_COLUMNS ? 'wide' : undefined}>
      <thead>
        <tr>
          {columns.map((name, at) => (
            <th key={name} scope="col" class={isFigure(sample?.[at]) ? 'figure' : undefined} aria-sort={orderOf(at)}>
              {onSort ? (
                <button type="button" onClick={() => onSort(at)}>
                  {name}
                </button>
              ) : (
                name
              )}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, place) => (
          <tr key={place}>
            {row.map((cell, at) => (
              <TableCell key={at} cell={cell} label={columns[at]} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

function extentOf({ rows, matches, uncut }: TablePage, { offset = 0, search }: TableQuery): string {
  if (matches === 0) return `No row has "${search}".`
  const shown = rows.length < matches ? `${count(offset + 1)} to ${count(offset + rows.length)} of ` : ''
  return `${shown}${plural(matches, 'row')}${uncut ? `. This report holds only the first of ${count(uncut)}.` : ''}`
}

/** `first` is its first page, as the view came with it. */
export function Table({ first }: { first: TablePage }) {
  const { source, route: address, isWhole } = useContext(PlaceContext)
  const route = { ...address, whole: isWhole || undefined }
  const { id, title, sentences, columns } = first
  // The browser keeps it with the address, so that Back finds the search and the page again.
  const [query, showQuery] = useState<TableQuery>(history.state?.[id] ?? {})
  const [shown, setShown] = useState({ page: first, query: {} as TableQuery, failure: '' })
  function setQuery(next: TableQuery): void {
    history.replaceState({ ...history.state, [id]: next }, '')
    showQuery(next)
  }

  useEffect(() => {
    let isCurrent = true
    const load = async (): Promise<TablePage> =>
      Object.keys(query).length === 0 ? first : source.page(route, id, query)
    const show = (): unknown =>
      load().then(
        (page) => isCurrent && setShown({ page, query, failure: '' }),
        ({ message }) => isCurrent && setShown((before) => ({ ...before, failure: message })),
      )
    const timer = setTimeout(show, query.search ? TYPING_MS : 0)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [query, first])

  const { offset = 0 } = query
  const { page, failure } = shown
  const sort = (at: number): void =>
    setQuery({
      ...query,
      offset: 0,
      sort: at,
      descending: query.sort === at ? !query.descending : isFigure(first.rows[0]?.[at]),
    })
  const turn = (label: string, to: number) => {
    const isBeyond = to < 0 || to >= page.matches
    // A button that cannot be used stays in the order of the keyboard, so that the focus is not lost on the last page.
    return (
      <button type="button" aria-disabled={isBeyond} onClick={() => isBeyond || setQuery({ ...query, offset: to })}>
        {label}
      </button>
    )
  }
  const download = (): void =>
    Object.assign(document.createElement('a'), { href: source.csvUrl(route, id, query), download: `${id}.csv` }).click()

  return (
    <section
      id={id}
      aria-label={title}
      class={
        columns.length <= 4 && first.rows.every(([cell = '']) => typeof cell === 'string') && first.matches <= PAGE_ROWS
          ? 'half'
          : undefined
      }
    >
      <header>
        <h2>{title}</h2>
        {first.matches > FEW_ROWS && (
          <input
            type="search"
            value={query.search ?? ''}
            placeholder="Search"
            aria-label={`Search: ${title}`}
            onInput={({ currentTarget }) => setQuery({ ...query, offset: 0, search: currentTarget.value })}
          />
        )}
        {first.matches > 0 && (
          <button type="button" aria-label={`CSV of: ${title}`} onClick={download}>
            CSV
          </button>
        )}
      </header>
      {sentences.length > 0 && <p class="quiet">{printable(sentences.join(' '))}</p>}
      {first.matches > 0 && (
        <>
          <div class="on-screen">
            <Rows title={title} columns={columns} rows={page.rows} sample={first.rows[0]} query={query} onSort={sort} />
            <div class="pager">
              <span role="status">
                {failure || ((first.matches > FEW_ROWS || first.uncut) && extentOf(page, shown.query))}
              </span>
              {page.matches > PAGE_ROWS && [turn('Previous', offset - PAGE_ROWS), turn('Next', offset + PAGE_ROWS)]}
            </div>
          </div>
          {/* Paper does not show a search, so it must not get its result. */}
          <div class="on-paper">
            <Rows title={title} columns={columns} rows={first.rows} />
            {first.matches > first.rows.length && <p class="quiet">{extentOf(first, {})}</p>}
          </div>
        </>
      )}
    </section>
  )
}
