import { TextDecoder } from '@exodus/bytes/encoding-lite.js'
import { memoize } from '../../core/src/shared/index.ts'

/** Undoes the escapes with which servers write a visitor's bytes into a log. */
export interface Unescaper {
  /** Apache's, nginx's and JSON's, such as `\"` and `\xC3\xA9`. */
  backslashes(text: string): string
  /** Replaces each match of `runs`, such as `%C3%A9`, with the text that its bytes spell. */
  bytes(text: string, runs: RegExp): string
  /** As CloudFront and Akamai write a header. */
  percents(text: string): string
  /** For a header that may come from an export of such a log. */
  likelyPercents(text: string): string
  /** IIS writes a space as a plus and keeps a true one, as in `;++http`. */
  pluses(text: string): string
}

const BACKSLASH_ESCAPES = /(?:\\x[\da-fA-F]{2})+|\\u[\da-fA-F]{4}|\\(["\\/nrt])/g
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' }

export function createUnescaper(encoding = 'utf-8'): Unescaper {
  // A request is never in UTF-16, even if its log was saved that way.
  const decoder = new TextDecoder(encoding.startsWith('utf-16') ? 'utf-8' : encoding)
  const decodeRun = (run: string): string => decoder.decode(Buffer.from(run.replace(/[^\da-f]/gi, ''), 'hex'))
  // Older CloudFront logs encode twice.
  const percents = memoize((text) =>
    text
      .replace(/%25(?=20|22|5c)/gi, '%')
      .replaceAll('%20', ' ')
      .replace(/(?:%[\da-f]{2})+/gi, decodeRun),
  )

  return {
    backslashes: (text) =>
      text.includes('\\')
        ? text.replace(BACKSLASH_ESCAPES, (run, letter?: string) =>
            letter ? (CONTROLS[letter] ?? letter) : run[1] === 'u' ? JSON.parse(`"${run}"`) : decodeRun(run),
          )
        : text,
    bytes: (text, runs) => text.replace(runs, decodeRun),
    percents,
    likelyPercents: (text) => (!text.includes(' ') && /%(?:25)?20/.test(text) ? percents(text) : text),
    pluses: memoize((text) => text.replace(/(?<![+(])\+|\+(?!http)/g, ' ')),
  }
}
