import { printable } from '../../core/src/shared/index.ts'

const CLEAR_LINE = '\r\x1b[K'
const PROGRESS_EVERY_MS = 200

export function print(text: string): void {
  process.stdout.write(`${text}\n`)
}

export function warn(message: string): void {
  process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ''}botvouch: ${printable(message)}\n`)
}

/** JSON.stringify leaves some characters raw that a terminal would obey. */
export const toJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, undefined, indent).replace(/[\x7f-\x9f\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    character
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  )

/** Runs `work`, and on a terminal keeps one line of progress up to date meanwhile. */
export async function withProgress<T>(status: () => string, work: () => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work()
  const timer = setInterval(() => process.stderr.write(CLEAR_LINE + status()), PROGRESS_EVERY_MS)
  try {
    return await work()
  } finally {
    clearInterval(timer)
    process.stderr.write(CLEAR_LINE)
  }
}

export const clip = (text: string, maxLength: number): string =>
  text.length > maxLength ? `${text.slice(0, maxLength)}…` : text
