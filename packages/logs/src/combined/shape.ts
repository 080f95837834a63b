import type { LineShape } from '../skimming/line-shape.ts'

export const PLAIN_ADDRESS: string = String.raw`[\d.]{7,15}|[23][\da-f]{3}(?::[\da-f]{0,4}){2,7}`
export const PLAIN_HOST: string = String.raw`(?:[\w-]+\.)+[a-zA-Z][\w-]*(?::\d+)?`

/** For lines before which grep has put a number, which may look like a part of the address. */
export const PREFIXED_SHAPE: LineShape = {
  // It fits no line that has an escaped quote, and no comment.
  userAgent: { pattern: /(?!#)[^"]*"(?<=\] ")[^"]*"(?<!\\") \d{3} [\d-]+ "[^"]*"(?<!\\") "/y, end: '"' },
  time: { pattern: /[^"[]*\[/y, end: ']' },
  // Apache's vhost_combined has it before the client, and WP Engine after.
  host: {
    pattern: new RegExp(`(?=${PLAIN_HOST} (?:${PLAIN_ADDRESS}) - )|(?:${PLAIN_ADDRESS}) (?=${PLAIN_HOST} - \\[)`, 'y'),
    end: ' ',
  },
}

export const SHAPE: LineShape = {
  ...PREFIXED_SHAPE,
  onlyAddress: { pattern: new RegExp(String.raw`(?=(?:${PLAIN_ADDRESS}) - - \[(?:[^"]*"){6}$)`, 'y'), end: ' ' },
}
