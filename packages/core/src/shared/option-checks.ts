import { show } from './text.ts'

/** The error keeps the wrong value, so that a settings file can show its line. */
export class WrongOption extends TypeError {
  readonly #value: unknown

  constructor(value: unknown, message: string) {
    super(`botvouch: ${message}`)
    this.#value = value
  }

  get value(): unknown {
    return this.#value
  }
}

/** The message names the option, shows its value and gives the fix. */
export const wrongOption = (name: string, value: unknown, fix: string): TypeError =>
  new WrongOption(value, `${name} cannot be ${show(value)}. ${fix}`)

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** The compiler keeps such a set of option names complete. */
export type KeysOf<Options> = Record<keyof Options, true>

export function checkKeys(name: string, options: unknown, known: object): void {
  const keys = Object.keys(known)
  if (!isRecord(options)) throw wrongOption(name, options, `Give an object with any of: ${keys.join(', ')}.`)
  const unknown = Object.keys(options).find((key) => !keys.includes(key))
  if (unknown === undefined) return
  const meant = keys.find((key) => key.toLowerCase().startsWith(unknown.toLowerCase()))
  const fix = meant ? `Did you mean "${meant}"?` : `Use any of: ${keys.join(', ')}.`
  throw new WrongOption(unknown, `unknown key ${show(unknown)} in ${name}. ${fix}`)
}

export function checkInteger(name: string, value: unknown, min: number, max: number): void {
  if (value === undefined) return
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return
  throw wrongOption(name, value, `Give a whole number from ${min} to ${max}.`)
}

export function checkBoolean(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'boolean') throw wrongOption(name, value, 'Give true or false.')
}

export function checkOneOf(name: string, value: unknown, values: readonly string[]): void {
  if (!values.includes(value as string)) throw wrongOption(name, value, `Use one of: ${values.join(', ')}.`)
}

export function checkFunction(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'function') throw wrongOption(name, value, 'Give a function.')
}

export function checkMethods(name: string, value: unknown, methods: string[]): void {
  if (isRecord(value) && methods.every((method) => typeof value[method] === 'function')) return
  throw wrongOption(name, value, `Give an object with the methods ${methods.join(', ')}.`)
}

export function checkStrings(name: string, value: unknown, example: string): asserts value is string[] {
  if (Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'string')) return
  throw wrongOption(name, value, `Give an array of one or more strings, such as ['${example}'].`)
}

/** Whoever could alter the reply would choose who is trusted, so plain HTTP is for loopback only. */
export function checkSecureUrl(name: string, value: unknown): void {
  const url = typeof value === 'string' && URL.canParse(value) ? new URL(value) : undefined
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url?.hostname ?? '')
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback)) return
  throw wrongOption(name, value, 'Give an https:// URL.')
}
