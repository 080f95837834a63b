// Between threads, one flat array is copied several times faster than as many small objects.
import type { Sender, SenderFinder } from '../senders.ts'
import type { KeptRequest } from './sifter.ts'

/** A crawler goes as its user agent alone. The other thread remembers what that claims. */
export function pack(kept: KeptRequest[]): unknown[] {
  const cells: unknown[] = []
  for (const {
    sender,
    hash,
    time,
    method,
    scheme,
    host,
    target,
    status,
    bytes,
    durationMs,
    peer,
    forwardedFor,
    headers,
  } of kept)
    cells.push(
      sender.kind === 'crawler' ? sender.userAgent : sender,
      hash,
      time,
      method,
      scheme,
      host,
      target,
      status,
      bytes,
      durationMs,
      peer,
      forwardedFor,
      headers,
    )
  return cells
}

export function unpack(cells: unknown[], senderOf: SenderFinder): KeptRequest[] {
  const kept: KeptRequest[] = []
  let at = 0
  const next = <Cell>(): Cell => cells[at++] as Cell
  while (at < cells.length) {
    const sender = next<string | KeptRequest['sender']>()
    kept.push({
      sender: typeof sender === 'string' ? (senderOf(sender, {}) as Sender) : sender,
      hash: next(),
      time: next(),
      method: next(),
      scheme: next(),
      host: next(),
      target: next(),
      status: next(),
      bytes: next(),
      durationMs: next(),
      peer: next(),
      forwardedFor: next(),
      headers: next(),
    })
  }
  return kept
}
