import { printable } from '../../../core/src/shared/index.ts'
import { count, plural } from '../../../terminal/src/index.ts'
import type { Block, Tile } from '../views/view.ts'
import { Anchor } from './address.tsx'
import { Chart } from './chart.tsx'
import { Table } from './table.tsx'

type Of<Kind> = { block: Extract<Block, { kind: Kind }> }

const HOSTS_SHOWN = 8
const GAPS_NAMED = 4

function TileBox({ tile: { label, value, note, link } }: { tile: Tile }) {
  const content = (
    <>
      <span>{label}</span>
      <strong>{value}</strong>
      <span>{note}</span>
    </>
  )
  return link ? (
    <Anchor class="tile" link={link}>
      {content}
    </Anchor>
  ) : (
    <div class="tile">{content}</div>
  )
}

const Notes = ({ block: { title, notes } }: Of<'notes'>) => (
  <section aria-label={title}>
    <h2>{title}</h2>
    <ul class="notes">
      {notes.map(({ text, tone, link }) => (
        <li key={text} class={tone}>
          {printable(text)} {link && <Anchor link={link}>Show</Anchor>}
        </li>
      ))}
    </ul>
  </section>
)

const Settings = ({ block: { title, lines } }: Of<'settings'>) => (
  <section aria-label={title}>
    <h2>{title}</h2>
    <dl>
      {lines.map(([purpose, yaml]) => (
        <div key={yaml}>
          <dt>{purpose}</dt>
          <dd>
            <code>{yaml}</code>
          </dd>
        </div>
      ))}
    </dl>
  </section>
)

function gapsIn(days: [string, number][]): string {
  const missing = days.filter(([, requests]) => requests === 0).map(([date]) => date)
  if (missing.length === 0) return 'every day'
  return missing.length > GAPS_NAMED
    ? `nothing on ${count(missing.length)} of ${plural(days.length, 'day')}`
    : `nothing on ${missing.join(', ')}`
}

/** So that a missing log is not taken for a lost crawler. */
const Presence = ({ block: { rows } }: Of<'presence'>) => (
  <section aria-label="Days with data">
    <h2>Days with data</h2>
    {rows.length === 0 && <p class="quiet">Nothing was recorded in this period.</p>}
    {rows.slice(0, HOSTS_SHOWN).map(({ host, days }) => (
      <div key={host} class="presence">
        {host ? <Anchor link={{ view: 'overview', host }}>{printable(host)}</Anchor> : <span>No host in the log</span>}
        <div aria-hidden="true">
          {days.map(([date, requests]) => (
            <i key={date} class={requests > 0 ? 'good' : 'none'} title={`${date}: ${count(requests)}`} />
          ))}
        </div>
        <span class="quiet">{gapsIn(days)}</span>
      </div>
    ))}
    {rows.length > HOSTS_SHOWN && (
      <p class="quiet">
        These are the busiest {HOSTS_SHOWN} of {plural(rows.length, 'host')}.
      </p>
    )}
  </section>
)

export function BlockOf({ block }: { block: Block }) {
  switch (block.kind) {
    case 'tiles':
      return (
        <div class="tiles">
          {block.tiles.map((tile) => (
            <TileBox key={tile.label} tile={tile} />
          ))}
        </div>
      )
    case 'notes':
      return <Notes block={block} />
    case 'chart':
      return <Chart block={block} />
    case 'table':
      return <Table first={block.table} />
    case 'settings':
      return <Settings block={block} />
    case 'presence':
      return <Presence block={block} />
  }
}

/** A block keeps its search and its page while new requests come. */
export const keyOf = (block: Block): string =>
  block.kind === 'table' ? block.table.id : 'title' in block ? block.title : block.kind
