// Reads and writes the user's files.

export { addressesIn } from './address-list.ts'
export { type Decoder, decoderFor, encodingNamed, loadEncoding } from './encodings.ts'
export { fileError, nameOf } from './file-error.ts'
export { bytesOf, decodeChunks, readChunks, readTextFile, refuseCutShort, sizeOf, unpacked } from './input.ts'
export { checkReadable, isPattern, type LogPlace, logsAt, someLogsAt, stemOf } from './log-files.ts'
export { checkOutputs, OutputFile } from './output-file.ts'
export { readRobotsFile } from './robots-file.ts'
export { parseSnapshot, readSnapshot } from './snapshot-file.ts'
export { updateSnapshot } from './snapshot-update.ts'
export { answerCalls, builtFile, WorkerThread } from './worker.ts'
