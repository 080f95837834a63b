/** A copy of a string: a slice would keep its whole chunk alive. */
export const detached = (text: string): string => Buffer.from(text).toString()
