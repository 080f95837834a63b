// A row is one line that was not skimmed. It begins with integers of four bytes: for each of the first slots
// the place of its text, and then these.
export const SKIMMED_BEFORE = 9
export const START = 10
export const END = 11
/** The answer to IS_VISITOR. */
export const BY_VISITOR = 12
export const STATUS = 13

// Numbers of eight bytes follow. They too are counted from the row's start.
export const TIME = 7
export const BYTES = 8
export const DURATION_MS = 9
/** It is there only if the run needs it. */
export const HASH = 10

export const ROW_BYTES = 88
/** For one block. Only very short lines make more, and then the last row leaves the rest to the parsers. */
export const MAX_ROWS = 65_536
