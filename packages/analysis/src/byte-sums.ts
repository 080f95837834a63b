/**
 * What a sum of bytes starts with. V8 takes 0 for a small integer, and at 2 GB it throws away all compiled code
 * that adds to such a sum. This zero is a float from the start, and JSON and templates write it as 0.
 */
export const NO_BYTES = -0
