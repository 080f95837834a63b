import pLimit from 'p-limit'
import { ADDRESS_HEADERS, type DoctorAnswer } from '../../core/src/gate/index.ts'
import type { Reply, Site } from './site.ts'

const FORWARDED_FOR = 'x-forwarded-for'
/** `trustProxy` can count this many hops. */
const LONGEST_CHAIN = 32
const REQUESTS_AT_ONCE = 4

/** Each header gets its own address of Googlebot, so the address that the app finds tells which header it believed. */
const forgedAddress = (header: string): string => `66.249.66.${ADDRESS_HEADERS.indexOf(header) + 1}`

function forgedValue(header: string): string {
  if (header === 'forwarded') return `for=${forgedAddress(header)}`
  return header === 'cloudfront-viewer-address' ? `${forgedAddress(header)}:443` : forgedAddress(header)
}

interface Form {
  /** Completes "sent …". */
  phrase: string
  write(header: string, value: string): [name: string, value: string | string[]]
}

const PLAIN: Form = { phrase: '', write: (header, value) => [header, value] }
const LONG_CHAIN: Form = {
  phrase: ' with many entries',
  write: (header, value) => [header, Array(LONGEST_CHAIN).fill(value).join(', ')],
}
/** Forms that a proxy may not recognise as the header that it overwrites, while the next server does. */
const ODD_FORMS: Form[] = [
  { phrase: ' in two lines', write: (header, value) => [header, [value, value]] },
  {
    phrase: ' in mixed letter case',
    write: (header, value) => [header.replace(/\B[a-z]/g, (letter) => letter.toUpperCase()), value],
  },
  { phrase: ' with underscores', write: (header, value) => [header.replaceAll('-', '_'), value] },
]

export interface Probe {
  headers: readonly string[]
  form: Form
  reply: Reply
}

/** Sends each header alone, and then in each odd form. Only X-Forwarded-For is sent alone in those, to save requests. */
export async function forgeEachHeader(site: Site): Promise<Probe[]> {
  const plain = await send(
    site,
    ADDRESS_HEADERS.map((header) => [[header], PLAIN]),
  )
  // A header that the CDN rejects would take the others in its request with it.
  const others = plain
    .filter(({ reply }) => reply.answer)
    .flatMap(({ headers }) => headers)
    .filter((header) => header !== FORWARDED_FOR)
  const odd = await send(site, [
    ...[LONG_CHAIN, ...ODD_FORMS].map((form): Plan => [[FORWARDED_FOR], form]),
    ...ODD_FORMS.map((form): Plan => [others, form]),
  ])
  return [...plain, ...odd]
}

/** For an origin server, which has no CDN in front of it to reject a header. */
export const forgeAllHeaders = (site: Site): Promise<Probe[]> =>
  send(site, [
    [ADDRESS_HEADERS, PLAIN],
    [[FORWARDED_FOR], LONG_CHAIN],
  ])

type Plan = [headers: readonly string[], form: Form]

const send = (site: Site, plans: Plan[]): Promise<Probe[]> =>
  pLimit(REQUESTS_AT_ONCE).map(plans, async ([headers, form]) => {
    const forged = Object.fromEntries(headers.map((header) => form.write(header, forgedValue(header))))
    return { headers, form, reply: await site.ask(forged) }
  })

/** The forged header whose address the app took for the client's. */
export const believedHeader = ({ headers, reply }: Probe): string | undefined =>
  headers.find((header) => forgedAddress(header) === reply.answer?.address)

/** Whether a proxy added its own entry after the forged ones. */
export const proxyAppended = ({ headers }: DoctorAnswer): boolean =>
  headers[FORWARDED_FOR]?.trimEnd().endsWith(forgedAddress(FORWARDED_FOR)) === false
