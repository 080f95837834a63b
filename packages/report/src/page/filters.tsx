import { useContext, useEffect, useRef } from 'preact/hooks'
import type { Route } from '../views/view.ts'
import type { Screen } from '../views/views.ts'
import { PlaceContext, WITHOUT_CRAWLER } from './address.tsx'

const PERIODS: Choice[] = [
  ['24h', 'Last 24 hours'],
  ['7d', 'Last 7 days'],
  ['30d', 'Last 30 days'],
  ['90d', 'Last 90 days'],
  ['365d', 'Last year'],
  ['dates', 'Between dates'],
]

type Choice = [value: string, name: string]

function Select({
  label,
  value,
  choices,
  onChoose,
}: {
  label: string
  value: string
  choices: Choice[]
  onChoose(value: string): void
}) {
  // A pasted link may name one that this period lacks.
  const all: Choice[] = choices.some(([known]) => known === value) ? choices : [...choices, [value, value]]
  return (
    <label>
      <span>{label}</span>
      <select value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
        {all.map(([each, name]) => (
          <option key={each} value={each}>
            {name}
          </option>
        ))}
      </select>
    </label>
  )
}

const TYPING_MS = 700

/** While a date is typed, it passes through other dates. So the field keeps its own value, and all its changes are one step of Back. */
function DateField({
  label,
  value,
  onDate,
}: {
  label: string
  value: string
  onDate(value: string, isEdit: boolean): void
}) {
  const field = useRef<HTMLInputElement>(null)
  const typing = useRef<{ timer?: ReturnType<typeof setTimeout>; hasChanged?: boolean; commit?: () => void }>({})
  useEffect(() => {
    const input = field.current as HTMLInputElement
    if (document.activeElement !== input || !typing.current.hasChanged) input.value = value
  }, [value])
  useEffect(() => {
    const forget = (): void => {
      clearTimeout(typing.current.timer)
      typing.current.hasChanged = false
    }
    addEventListener('popstate', forget)
    return () => {
      forget()
      removeEventListener('popstate', forget)
    }
  }, [])

  typing.current.commit = () => {
    const input = field.current as HTMLInputElement
    clearTimeout(typing.current.timer)
    const isCleared = input.value === '' && document.activeElement !== input
    if (input.value === value || !input.validity.valid || (input.value === '' && !isCleared)) return
    onDate(input.value, typing.current.hasChanged === true)
    typing.current.hasChanged = true
  }
  function onInput(): void {
    clearTimeout(typing.current.timer)
    typing.current.timer = setTimeout(() => typing.current.commit?.(), TYPING_MS)
  }
  function onBlur(): void {
    typing.current.commit?.()
    typing.current.hasChanged = false
  }
  return (
    <label>
      <span>{label}</span>
      <input ref={field} type="date" min="1990-01-01" max="2199-12-31" onInput={onInput} onBlur={onBlur} />
    </label>
  )
}

export function Filters({ screen }: { screen: Screen | undefined }) {
  const { route, go, source } = useContext(PlaceContext)
  const {
    view = 'overview',
    since,
    until,
    last = '7d',
    host = '',
    crawler = view === 'crawler' ? 'googlebot' : '',
  } = route
  const change = (more: Route): void => go({ ...route, ...more })
  const hasDates = Boolean(since ?? until)
  const weekAgo = new Date(Date.now() - 6 * 86_400_000).toISOString().slice(0, 10)
  const choosePeriod = (value: string): void =>
    change(value === 'dates' ? { last: '', since: weekAgo } : { last: value, since: '', until: '' })
  const dateField = (label: string, name: 'since' | 'until') => (
    <DateField
      label={label}
      value={route[name]?.slice(0, 10) ?? ''}
      onDate={(value, isEdit) => go({ ...route, [name]: value }, isEdit)}
    />
  )
  return (
    <div class="filters">
      {source.version && (
        <Select label="Period" value={hasDates ? 'dates' : last} choices={PERIODS} onChoose={choosePeriod} />
      )}
      {hasDates && dateField('From', 'since')}
      {hasDates && dateField('To', 'until')}
      {source.version && (host || (screen?.hosts.length ?? 0) > 1) && (
        <Select
          label="Host"
          value={host}
          choices={[['', 'All hosts'], ...(screen?.hosts ?? []).map((name): Choice => [name, name])]}
          onChoose={(value) => change({ host: value })}
        />
      )}
      {!WITHOUT_CRAWLER.includes(view) && (
        <Select
          label="Crawler"
          value={crawler}
          choices={[...(view === 'crawler' ? [] : [['', 'All crawlers'] as Choice]), ...(screen?.crawlers ?? [])]}
          onChoose={(value) => change({ crawler: value })}
        />
      )}
    </div>
  )
}
