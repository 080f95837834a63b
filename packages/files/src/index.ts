// Reads and writes the user's files.

export { addressesIn } from './address-list.ts'
export { blocksOf, sharedBuffers } from './blocks.ts'
export type { BufferRing } from './buffer-ring.ts'
export { detached } from './detached.ts'
export { asUtf8, decoderFor, encodingNamed, loadEncoding } from './encodings.ts'
export { fileError, nameOf } from './file-error.ts'
export {
  bytesOf,
  decodeChunks,
  readChunks,
  readTextFile,
  sizeOf,
  unpacked,
} from './input.ts'
export { checkOutputs, OutputFile } from './output-file.ts'
export { readRobotsFile } from './robots-file.ts'
export { parseSnapshot, readSnapshot } from './snapshot-file.ts'
export { updateSnapshot } from './snapshot-update.ts'
export { builtFile, startWorker } from './worker.ts'
