// The numbers on which the scanner and JavaScript agree.

/** It takes the values that are not needed. */
export const NO_SLOT = 19

// The scanner's questions about a text. A slot's number is one too: it asks for the value's place in the list of texts.
export const IS_VISITOR = 20
export const WANTS_REFERRER = 21
export const IS_THE_HOST = 22
export const IS_ON_THE_HOST = 23
export const IS_FORWARDED = 24
export const CHANGES_COLUMNS = 25
/** Asks for the minutes since 1970. */
export const MINUTE_OF = 26
/** This and each higher one asks what a key means, in one kind of JSON object. */
export const MEANING_OF = 27

export const NO = 0
export const YES = 1
/** The answer to any question about a text that only a parser can read rightly. */
export const UNUSUAL = -1

/** The place of no text. A row with it for a user agent stands for lines that are left to the parsers. */
export const NO_TEXT = 0
export const NO_NUMBER = -1
