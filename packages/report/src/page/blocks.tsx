import { printable } from '../../../core/src/shared/index.ts'
import { plural } from '../../../terminal/src/index.ts'
import type { Block, Tile } from '../views/view.ts'
import { Anchor } from './address.tsx'
import { Chart } from './chart.tsx'
import { Table } from './table.tsx'

type Of<Kind> = { block: Extract<Block, { kind: Kind }> }

const HOSTS_SHOWN = 8
const GAPS_NAMED = 2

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

type Run = Of<'presence'>['block']['rows'][number]['runs'][number]

const datesOf = ({ from, to }: Run): string => (from === to ? from : `${from} to ${to}`)

function gapsIn(runs: Run[]): string {
  const missing = runs.filter(({ isRecorded }) => !isRecorded)
  if (missing.length === 0) return 'every day'
  const days = missing.reduce((sum, run) => sum + run.days, 0)
  return `nothing on ${missing.length > GAPS_NAMED ? plural(days, 'day') : missing.map(datesOf).join(', ')}`
}

/** So that a missing log is not taken for a lost crawler. */
const Presence = ({ block: { rows } }: Of<'presence'>) => (
  <section aria-label="Days with data">
    <h2>Days with data</h2>
    {rows.slice(0, HOSTS_SHOWN).map(({ host, runs }) => (
      <div key={host} class="presence">
        {host ? <Anchor link={{ view: 'overview', host }}>{printable(host)}</Anchor> : <span>No host in the log</span>}
        <div aria-hidden="true">
          {runs.map((run) => (
            <i
              key={run.from}
              class={run.isRecorded ? 'good' : 'none'}
              style={{ flexGrow: run.days }}
              title={datesOf(run)}
            />
          ))}
        </div>
        <span class="quiet">{gapsIn(runs)}</span>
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
  block.kind === 'table'
    ? block.table.id
    : block.kind === 'tiles'
      ? `${block.tiles[0]?.label}`
      : 'title' in block
        ? block.title
        : block.kind
