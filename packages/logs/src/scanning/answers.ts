// What a text means is decided here, once for each text. The scanner only finds texts, and remembers the answers.

import { siteOf } from '../../../core/src/gate/index.ts'
import { MINUTE } from '../../../core/src/shared/index.ts'
import type { Unescaper } from '../escapes.ts'
import { isLoggedAddress, present } from '../fields.ts'
import { parseLeniently } from '../records/json-values.ts'
import { withoutPlatformQuery } from '../request.ts'
import type { LineShape, ShapeField } from './line-shape.ts'
import type { TextList } from './text-list.ts'
import * as PROTOCOL from './wasm/protocol.ts'
import * as SLOT from './wasm/slots.ts'

/** A line is skimmed if a visitor sent it, unless its referrer or its query is of interest. */
export interface Interests {
  isVisitor(userAgent: string): boolean
  /** It gets a referrer up to the end of its host. */
  wantsReferrer(origin: string): boolean
  /** A parameter's name with its `=`. */
  wantedParameter: string
  host?: string | undefined
}

export interface AnswerContext {
  shape: LineShape
  interests: Interests
  unescaper: Unescaper
  texts: TextList
  timeOf(written: string): number
}

type Answer = (text: string) => number

const { UNUSUAL } = PROTOCOL
const PLAIN_REQUEST = /^([A-Z]{1,20}) (\S+) HTTP\/[\d.]{1,3}$/
const PLAIN_PATH = /^(?:\/|https?:\/\/)/
const PLAIN_HOST = /^(?:[\w-]+\.)+[a-z][\w-]*(?::\d+)?$/i
const PLAIN_MINUTE = /^(?:\d\d\/\w{3}\/\d{4}:|\d{4}-\d\d-\d\d[T \t])(?:[01]\d|2[0-3]):\d\d:00/

/** By the number of the question. */
export function answersFor({ shape, interests, unescaper, texts, timeOf }: AnswerContext): Record<number, Answer> {
  /** It gets the field's value with its escapes undone. */
  function about(field: ShapeField, answer: Answer): Answer {
    const decoding = shape.decodings?.[field]
    return (written) => {
      const value = written.includes('\\') ? parseLeniently(`"${written}"`, unescaper) : written
      return typeof value === 'string' ? answer(decoding ? unescaper[decoding](value) : value) : UNUSUAL
    }
  }
  const placeOf = (field: ShapeField, isPlain = (_value: string) => true): Answer =>
    about(field, (value) => (isPlain(value) ? texts.add(present(value)) : UNUSUAL))
  const isTheHost = (site: string | undefined): number =>
    site === undefined ? UNUSUAL : Number(site === interests.host)

  return {
    [SLOT.ip]: placeOf('ip', isLoggedAddress),
    [SLOT.forwardedFor]: placeOf('forwardedFor'),
    [SLOT.userAgent]: about('userAgent', (value) => texts.add(present(value) ?? '')),
    [SLOT.method]: placeOf('method'),
    [SLOT.path]: placeOf('path', (path) => PLAIN_PATH.test(path) && path === withoutPlatformQuery(path)),
    [SLOT.query]: placeOf('query'),
    [SLOT.host]: placeOf('host', (host) => 'keys' in shape || PLAIN_HOST.test(host)),
    [SLOT.scheme]: placeOf('scheme'),
    [SLOT.referrer]: placeOf('referrer'),
    [SLOT.requestLine]: about('requestLine', (value) => {
      const [, method, target] = PLAIN_REQUEST.exec(value) ?? []
      return method && target ? texts.addPair(method, withoutPlatformQuery(target)) : UNUSUAL
    }),
    [PROTOCOL.IS_VISITOR]: about('userAgent', (value) => Number(interests.isVisitor(present(value) ?? ''))),
    [PROTOCOL.WANTS_REFERRER]: about('referrer', (origin) => Number(interests.wantsReferrer(origin))),
    [PROTOCOL.IS_THE_HOST]: about('host', (value) => isTheHost(siteOf({ host: present(value) }))),
    // A request line has its method first.
    [PROTOCOL.IS_ON_THE_HOST]: about('path', (value) => isTheHost(siteOf({ target: value.replace(/^[A-Z]+ /, '') }))),
    [PROTOCOL.IS_FORWARDED]: about('forwardedFor', (value) => Number(present(value) !== undefined)),
    [PROTOCOL.CHANGES_COLUMNS]: (line) =>
      Number('header' in shape && line.includes('#Fields:') && line.trimEnd() !== shape.header),
    [PROTOCOL.MINUTE_OF]: (written) => {
      const minute = timeOf(written) / MINUTE
      return PLAIN_MINUTE.test(written) && Number.isInteger(minute) ? minute : UNUSUAL
    },
  }
}
