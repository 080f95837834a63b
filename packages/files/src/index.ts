// Reads and writes the user's files.

export { addressesIn } from './address-list.ts'
export { fileError, nameOf } from './file-error.ts'
export { decodeChunks, detached, encodingNamed, readChunks } from './input.ts'
export { checkOutputs, OutputFile } from './output-file.ts'
export { readRobotsFile } from './robots-file.ts'
export { type RulesFile, readRulesFile } from './rules-file.ts'
export { readSnapshot } from './snapshot-file.ts'
export { updateSnapshot } from './snapshot-update.ts'
