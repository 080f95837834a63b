import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  visit,
} from 'yaml'
import { messageOf, printable, show } from '../../core/src/shared/index.ts'

/** The way from the top of the file to a value. */
export type KeyPath = readonly unknown[]

/** Each alias costs a search of the file, and can multiply its size. */
const MAX_ALIASES = 2000
const MAX_EXPANSION = 10_000

const FIXES: Record<string, string> = {
  TAB_AS_INDENT: 'a tab cannot indent a line. Use spaces.',
  MULTIPLE_DOCS: 'a second document begins here. Remove the "---" line.',
  BLOCK_AS_IMPLICIT_KEY:
    'a second key begins here. Check the indentation, and put a value that has ": " or ends in ":" in quotes.',
  RESOURCE_EXHAUSTION: 'it nests too deep.',
}

/** A file of YAML or JSON that knows the line of each of its values. */
export class YamlFile {
  readonly name: string
  readonly value: unknown
  readonly #document: Document
  readonly #lines = new LineCounter()

  constructor(name: string, text: string) {
    this.name = name
    // The library's own test for repeated keys takes quadratic time.
    this.#document = parseDocument(text, {
      lineCounter: this.#lines,
      uniqueKeys: false,
      merge: true,
      prettyErrors: false,
      stringKeys: true,
    })
    const damaged = text.indexOf('\ufffd')
    if (damaged >= 0) throw this.#errorAt(damaged, 'this line is not in UTF-8. Save the file as UTF-8.')
    const [fault] = [...this.#document.errors, ...this.#document.warnings]
    if (fault)
      throw this.#errorAt(
        fault.pos[0],
        text[fault.pos[0]] === '*'
          ? STAR_FIX
          : (FIXES[fault.code] ?? `${fault.message}. Check its indentation, brackets and quotes.`),
      )
    this.#checkNodes()
    try {
      this.value = this.#document.toJS({ maxAliasCount: MAX_EXPANSION })
    } catch (cause) {
      throw new Error(`botvouch: ${name}: ${messageOf(cause)}. Use fewer aliases.`)
    }
  }

  /** An error that names the line of `path`, or of `culprit` if that stands under it as a key or a value. */
  error(path: KeyPath, message: string, culprit?: unknown): Error {
    let [place, node]: [unknown, unknown] = [this.#document.contents, this.#document.contents]
    for (const step of path) {
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined
      const item = isSeq(node) ? node.items[step as number] : undefined
      if (!pair && !item) break
      ;[place, node] = pair ? [pair.key, pair.value] : [item, item]
    }
    const found = isNode(node)
      ? (findScalar(node, (value) => value === culprit) ??
        findScalar(node, (value) => String(value).trim().toLowerCase() === culprit))
      : undefined
    return this.#errorAt(offsetOf(found ?? place), message)
  }

  #checkNodes(): void {
    const anchors = new Set<string | undefined>()
    let aliases = 0
    visit(this.#document, {
      Node: (_, node) => {
        if (isAlias(node) && !anchors.has(node.source)) throw this.#errorAt(offsetOf(node), STAR_FIX)
        if (isAlias(node) && ++aliases > MAX_ALIASES)
          throw this.#errorAt(offsetOf(node), `the file has over ${MAX_ALIASES} aliases. Use fewer.`)
        anchors.add(node.anchor)
        const keys = new Set<string>()
        for (const { key } of isMap(node) ? node.items : []) {
          if (keys.has(String(key)))
            throw this.#errorAt(offsetOf(key), `the key ${show(String(key))} is repeated. Keep one.`)
          keys.add(String(key))
        }
      },
    })
  }

  #errorAt(offset: number, message: string): Error {
    return new Error(`botvouch: ${this.name}, line ${this.#lines.linePos(offset).line}: ${printable(message)}`)
  }
}

const STAR_FIX = 'to YAML, a word that begins with * is an alias. Put it in quotes.'

const offsetOf = (node: unknown): number => (isNode(node) ? (node.range?.[0] ?? 0) : 0)

function findScalar(within: Node, isWanted: (value: unknown) => boolean): Node | undefined {
  let found: Node | undefined
  visit(within, {
    Scalar(_, node) {
      if (isWanted(node.value)) found = node
      return found && visit.BREAK
    },
  })
  return found
}
