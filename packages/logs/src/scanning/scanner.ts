import { readFileSync } from 'node:fs'
import { builtFile } from '../../../files/src/index.ts'

/** A place in the scanner's memory. */
export type Pointer = number

/** What wasm/host.ts declares. */
export interface ScannerHost {
  answer(question: number, start: Pointer, end: Pointer): number
  parseNumber(start: Pointer, end: Pointer): number
  parseTime(start: Pointer, end: Pointer): number
  timeOfEpoch(epoch: number): number
  hashLine(start: Pointer, end: Pointer): number
  addAddress(place: number): void
  addHash(hash: number): void
}

/** What wasm/index.ts exports. */
export interface ScannerExports
  extends Record<'firstRow' | 'rowsEnd' | 'lines' | 'ofHost' | 'inScope', { value: number }> {
  memory: { buffer: ArrayBuffer }
  allocate(length: number): Pointer
  newLiteral(start: Pointer, length: number): Pointer
  useText(start: Pointer, hasRest: boolean, isPartial: boolean, needed: number, firstQuote: number): void
  addStep(startSlot: number, endSlot: number, stop: number, literal: Pointer, lead: number): void
  useJson(topKeys: Pointer, topKeyCount: number, needsMark: boolean, isPartial: boolean): void
  newKeys(question: number): Pointer
  newMeaning(slot: number, rank: number, isMark: boolean, isUnusual: boolean, fixed: Pointer, inner: Pointer): Pointer
  setNeeds(
    parameter: Pointer,
    since: number,
    until: number,
    hasHost: boolean,
    addresses: boolean,
    rowHashes: boolean,
  ): void
  skim(block: Pointer, length: number, wholeLength: number, wantsHashes: boolean): void
  forgetTexts(): void
}

/** Node's types lack it, and the DOM's would bring much else. */
declare const WebAssembly: {
  Module: new (code: Buffer) => object
  Instance: new (module: object, imports: { host: ScannerHost }) => { exports: ScannerExports }
}

let compiled: object | undefined

/** One instance of the WebAssembly in wasm/, and the way into its memory. */
export class Scanner {
  readonly exports: ScannerExports
  #memory: Buffer = Buffer.alloc(0)
  #block: Pointer = 0
  #blockRoom = 0

  constructor(host: ScannerHost) {
    compiled ??= new WebAssembly.Module(readFileSync(builtFile('cli/scanner.wasm')))
    this.exports = new WebAssembly.Instance(compiled, { host }).exports
  }

  get memory(): Buffer {
    // A view becomes empty as the memory grows.
    if (this.#memory.length === 0) this.#memory = Buffer.from(this.exports.memory.buffer)
    return this.#memory
  }

  textAt(start: Pointer, end: Pointer): string {
    return this.memory.toString(undefined, start, end)
  }

  literal(text: string): Pointer {
    const length = Buffer.byteLength(text)
    const start = this.exports.allocate(length)
    this.memory.write(text, start)
    return this.exports.newLiteral(start, length)
  }

  /** It replaces the last one. */
  load(block: Buffer): Pointer {
    if (block.length > this.#blockRoom) {
      this.#blockRoom = block.length * 2
      this.#block = this.exports.allocate(this.#blockRoom)
    }
    // From shared memory, copy() may move single bytes.
    this.memory.fill(block, this.#block, this.#block + block.length)
    return this.#block
  }
}
