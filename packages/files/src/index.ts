// Reads and writes the user's files.

export { fileError, nameOf } from './file-error.ts'
export { detached, encodingNamed, readChunks, readTextFile } from './input.ts'
export { checkOutputs, OutputFile } from './output-file.ts'
export { readRobotsFile } from './robots-file.ts'
export { readRulesFile } from './rules-file.ts'
export { readSnapshot } from './snapshot-file.ts'
