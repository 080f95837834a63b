// A URL as a report shows it: in one spelling, and with no value that may be a secret.

import { canonicalUrl, maskedQuery } from '../../core/src/shared/index.ts'
import { clip } from '../../terminal/src/index.ts'

const MAX_LENGTH = 300

/** Java servers put the session into the path, as `;jsessionid=…`. A link that was escaped twice has its query there. */
export const withoutSession = (path: string): string =>
  /[;%]/.test(path) ? path.replace(/(;[^;=/]*=)[^;/]*/g, '$1*').replace(/(%(?:25)?3F).+/is, '$1*') : path

/** Before it is decoded, since a letter can take nine characters. */
export const bounded = (text: string): string => clip(text, 3 * MAX_LENGTH)

export const shownPath = (path: string): string => clip(canonicalUrl(withoutSession(bounded(path))), MAX_LENGTH)

export const shownUrl = (path: string, query: string | undefined): string =>
  query === undefined
    ? shownPath(path)
    : clip(`${shownPath(path)}?${canonicalUrl(maskedQuery(bounded(query)))}`, MAX_LENGTH)

/** The first folder of a path. Pages in no folder are in `/`. */
export const sectionOf = (path: string): string => path.slice(0, path.indexOf('/', 1) + 1) || '/'

/** A monitor may put its key into its user agent: in a link's query, as a link's password, or after an equals sign. */
export const shownUserAgent = (userAgent: string): string =>
  userAgent
    .replace(/(\?|%3F)([^\s;)]+)/gi, (_, mark, query) => mark + maskedQuery(query))
    .replace(/=[^\s;)&]+/g, '=*')
    .replace(/\/\/[^\s/@]+:[^\s/@]+@/g, '//*@')
