// The scanner: all that looks at each byte of a log. This folder is AssemblyScript, which is TypeScript with a
// machine's number types, compiled to WebAssembly. It compares 16 bytes at once, and needs no warming up.
// An instance serves one shape. ../scanner.ts is the other side.

export { allocate, newLiteral } from './bytes'
export { forgetTexts } from './fields'
export { newKeys, newMeaning } from './json-keys'
export { useJson } from './json-scanner'
export { firstRow, rowsEnd } from './rows'
export { inScope, lines, ofHost, setNeeds, skim } from './skim'
export { addStep, useText } from './text-scanner'
