import { slotOf, type TextShape } from './line-shape.ts'
import type { Scanner } from './scanner.ts'
import { NO_SLOT } from './wasm/protocol.ts'
import * as SLOT from './wasm/slots.ts'

interface Step {
  startSlot: number
  endSlot: number
  stop: string
  literal: string
}

/** Gives the scanner a shape as steps, each over one value and the literal after it. */
export function teachText(scanner: Scanner, shape: TextShape): void {
  const { start, gap, hasRest = false, isPartial = false } = shape
  const steps = stepsOf(shape)
  const needed = steps.filter(({ endSlot }) => endSlot === SLOT.userAgent || endSlot === SLOT.referrer)
  // Without quotes, only an exact fit shows which value is which.
  const areQuoted = needed.every(({ stop }) => stop === '"')
  const neededBits = areQuoted ? needed.reduce((all, { endSlot }) => all | (1 << endSlot), 0) : -1
  const firstQuote = steps.findIndex(({ literal }) => literal.includes('"'))
  const opensValue = areQuoted && !start.includes('"') && /^[^"]*"$/.test(steps[firstQuote]?.literal ?? '')
  scanner.exports.useText(scanner.literal(start), hasRest, isPartial, neededBits, opensValue ? firstQuote : -1)
  for (const { startSlot, endSlot, stop, literal } of steps) {
    const [lead = ''] = literal.replaceAll('"', gap).split(gap)
    scanner.exports.addStep(startSlot, endSlot, stop.charCodeAt(0), scanner.literal(literal), Buffer.byteLength(lead))
  }
}

function stepsOf({ start, columns, gap }: TextShape): Step[] {
  return columns.flatMap(({ field, hasGap, literal }, at): Step[] => {
    const slot = slotOf(field)
    const isQuoted = (columns[at - 1]?.literal ?? start).endsWith('"') && literal.startsWith('"')
    if (isQuoted || !hasGap) return [{ startSlot: slot, endSlot: slot, stop: isQuoted ? '"' : gap, literal }]
    return [
      { startSlot: slot, endSlot: NO_SLOT, stop: gap, literal: gap },
      { startSlot: NO_SLOT, endSlot: slot, stop: gap, literal },
    ]
  })
}
