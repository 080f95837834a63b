// A URL as a report shows it: in one spelling, and with no value that may be a secret.

import { canonicalUrl, maskedQuery } from '../../core/src/shared/index.ts'
import { clip } from '../../terminal/src/index.ts'

const MAX_LENGTH = 300

/** Java servers put the session into the path, as `;jsessionid=…`. */
export const withoutSession = (path: string): string =>
  path.includes(';') ? path.replace(/(;[^;=/]*=)[^;/]*/g, '$1*') : path

/** Before it is decoded, since a letter can take nine characters. */
export const bounded = (text: string): string => clip(text, 3 * MAX_LENGTH)

export const shownPath = (path: string): string => clip(canonicalUrl(withoutSession(bounded(path))), MAX_LENGTH)

export const shownUrl = (path: string, query: string | undefined): string =>
  query === undefined
    ? shownPath(path)
    : clip(`${shownPath(path)}?${canonicalUrl(maskedQuery(bounded(query)))}`, MAX_LENGTH)

/** The first folder of a path. Pages in no folder are in `/`. */
export const sectionOf = (path: string): string => path.slice(0, path.indexOf('/', 1) + 1) || '/'
