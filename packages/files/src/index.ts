// Reads and writes the user's files.

export { addressesIn } from './address-list.ts'
export { blocksOf, chunksOf } from './blocks.ts'
export { fileError, nameOf } from './file-error.ts'
export {
  bytesOf,
  type Decoder,
  decodeChunks,
  decodeLines,
  decoderFor,
  detached,
  encodingNamed,
  isUtf8,
  loadEncoding,
  readChunks,
  readTextFile,
  unpacked,
} from './input.ts'
export { checkOutputs, OutputFile } from './output-file.ts'
export { readRobotsFile } from './robots-file.ts'
export { parseSnapshot, readSnapshot } from './snapshot-file.ts'
export { updateSnapshot } from './snapshot-update.ts'
export { builtFile, startWorker } from './worker.ts'
