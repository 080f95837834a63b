import { useEffect, useRef, useState } from 'preact/hooks'
import UPlot from 'uplot'
import { count } from '../../../terminal/src/index.ts'
import { counted } from '../section.ts'
import type { Block, Series } from '../views/view.ts'
import { Rows } from './table.tsx'

type ChartBlock = Extract<Block, { kind: 'chart' }>

const HEIGHT = 210
/** A canvas keeps its colours on paper and when the theme changes, so all of them read on both dark and white. */
const [AXIS, GRID] = ['#7b8594', '#7b859430']
const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }

const colourOf = ({ tone }: Series): string => getComputedStyle(document.documentElement).getPropertyValue(`--${tone}`)

/** Each bar is drawn to the sum of those below it, the tallest first. */
function stacked(series: Series[]): Series[] {
  const bars = series.filter(({ isLine }) => !isLine)
  const summed = bars.map((bar, level) => ({
    ...bar,
    values: bar.values.map((_, at) => bars.slice(0, level + 1).reduce((sum, { values }) => sum + (values[at] ?? 0), 0)),
  }))
  return [...summed.reverse(), ...series.filter(({ isLine }) => isLine)]
}

function plot(element: HTMLElement, { labels, series }: ChartBlock, onPoint: (at: number) => void): UPlot {
  const drawn = stacked(series)
  const axis = { stroke: AXIS, font: '12px system-ui, sans-serif', ticks: { show: false } }
  const steps = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7].flatMap((unit) => [unit, 2 * unit, 5 * unit])
  const options: UPlot.Options = {
    width: element.clientWidth,
    height: HEIGHT,
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
    scales: {
      x: { time: false, range: [-0.5, labels.length - 0.5] },
      y: { range: (_, __, max) => [0, Math.max(max * 1.05, 1)] },
    },
    axes: [
      {
        ...axis,
        size: 28,
        grid: { show: false },
        incrs: steps,
        space: (labels[0]?.length ?? 0) > 10 ? 95 : 50,
        values: (_, marks) => marks.map((at) => labels[at]?.slice(5) ?? ''),
      },
      {
        ...axis,
        size: 58,
        grid: { stroke: GRID, width: 1 },
        incrs: steps,
        space: 28,
        values: (_, marks) => marks.map(count),
      },
    ],
    series: [
      {},
      ...drawn.map(
        (each): UPlot.Series =>
          each.isLine
            ? {
                stroke: colourOf(each),
                width: 2,
                dash: each.tone === 'earlier' ? [5, 4] : [],
                points: { show: labels.length < 40, size: 5, fill: colourOf(each) },
              }
            : {
                fill: colourOf(each),
                width: 0,
                points: { show: false },
                paths: UPlot.paths.bars?.({ size: [0.72, 64] }),
              },
      ),
    ],
    hooks: { setCursor: [({ cursor }) => typeof cursor.idx === 'number' && onPoint(cursor.idx)] },
  }
  return new UPlot(options, [labels.map((_, at) => at), ...drawn.map(({ values }) => values)], element)
}

export function Chart({ block }: { block: ChartBlock }) {
  const { title, unit, labels, series } = block
  const element = useRef<HTMLDivElement>(null)
  const chart = useRef<UPlot | undefined>(undefined)
  const [point, setPoint] = useState(labels.length - 1)

  useEffect(() => {
    const target = element.current as HTMLDivElement
    const drawn = plot(target, block, setPoint)
    const resizes = new ResizeObserver(() => drawn.setSize({ width: target.clientWidth, height: HEIGHT }))
    resizes.observe(target)
    chart.current = drawn
    return () => {
      resizes.disconnect()
      drawn.destroy()
    }
  }, [block])

  function onKeyDown(event: KeyboardEvent): void {
    const step = KEY_STEPS[event.key]
    if (step === undefined) return
    event.preventDefault()
    const next = Math.min(Math.max(point + step, 0), labels.length - 1)
    chart.current?.setCursor({ left: chart.current.valToPos(next, 'x'), top: 0 })
    setPoint(next)
  }

  const figureOf = ({ values }: Series): string =>
    typeof values[point] === 'number' ? count(values[point]) : 'unknown'
  const rows = labels.map((label, at) => [
    label,
    ...series.map(({ values }) => (typeof values[at] === 'number' ? counted(values[at]) : { value: 0, text: '' })),
  ])
  return (
    <section aria-label={title} class="chart">
      <h2>{title}</h2>
      <p class="legend">
        <b>{labels[point]}</b>
        {series.map((each) => (
          <span key={each.name}>
            <i class={each.isLine ? `line ${each.tone}` : each.tone} />
            {each.name}{' '}
            <b>
              {figureOf(each)}
              {unit === 'ms' && typeof each.values[point] === 'number' && ' ms'}
            </b>
          </span>
        ))}
      </p>
      <div
        ref={element}
        class="plot"
        role="slider"
        tabIndex={0}
        aria-label={`${title}, in ${unit}`}
        aria-valuemin={0}
        aria-valuemax={labels.length - 1}
        aria-valuenow={point}
        aria-valuetext={`${labels[point]}: ${series.map((each) => `${each.name} ${figureOf(each)}`).join(', ')}`}
        onKeyDown={onKeyDown}
      />
      <details>
        <summary>Show as a table</summary>
        <Rows title={`${title}, in ${unit}`} columns={['When', ...series.map(({ name }) => name)]} rows={rows} />
      </details>
    </section>
  )
}
