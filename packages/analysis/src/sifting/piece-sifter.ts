import type { Sifted, Sifter } from './sifter.ts'

/** A piece of whole lines from the middle of a log. */
export interface Piece {
  /** Tells the logs of a run apart. */
  logId: number
  site: string | undefined
  /** The log's first lines, which show its format. */
  head: Uint8Array
  bytes: Uint8Array
}

/** Gives nothing for a piece that changes how later lines are read. Such a piece must be read in its turn. */
export type PieceSifter = (piece: Piece) => Sifted | undefined

/** Sifts the pieces of a log in any order, with a sifter that has read the log's head. */
export function pieceSifter(newSifter: (site: string | undefined) => Sifter): PieceSifter {
  let current: { logId: number; sifter: Sifter } | undefined
  return ({ logId, site, head, bytes }) => {
    if (current?.logId !== logId) {
      current = { logId, sifter: newSifter(site) }
      current.sifter.sift(asBuffer(head))
    }
    const sifted = current.sifter.reader.isUnchanged ? current.sifter.sift(asBuffer(bytes)) : undefined
    return current.sifter.reader.isUnchanged ? sifted : undefined
  }
}

/** A Buffer arrives in another thread as a plain array of bytes. */
const asBuffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length)
