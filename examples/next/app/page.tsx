import { explain } from 'botvouch'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { bots } from '../bots'

export default async function Page(): Promise<ReactNode> {
  const verdict = await bots.verdict(await headers())
  return <p>{explain(verdict)}</p>
}
