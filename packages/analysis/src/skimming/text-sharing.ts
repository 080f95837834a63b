// A worker's list of texts lasts for many blocks, so only what is new in it goes to the main thread.

import type { Texts } from '../../../logs/src/index.ts'

export interface NewTexts {
  threadId: number
  /** The place of the first. With 0, another list begins. */
  from: number
  texts: Texts
}

export function textSender(threadId: number): (list: Texts) => NewTexts {
  let sent = { list: [] as Texts, length: 0 }
  return (list) => {
    const from = list === sent.list ? sent.length : 0
    sent = { list, length: list.length }
    return { threadId, from, texts: list.slice(from) }
  }
}

/** It gives the worker's whole list. */
export function textReceiver(): (news: NewTexts) => Texts {
  const lists = new Map<number, Texts>()
  return ({ threadId, from, texts }) => {
    const list = from === 0 ? [] : lists.get(threadId)
    if (list?.length !== from) throw new Error('its results came out of order')
    for (const text of texts) list.push(text)
    lists.set(threadId, list)
    return list
  }
}
