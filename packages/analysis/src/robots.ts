import { LRUCache } from 'lru-cache'
import { compileAccess, MAX_ROBOTS_BYTES, parseRobots } from '../../core/src/policy/index.ts'
import { withoutOrigin } from '../../core/src/shared/index.ts'

/** Whether a crawler with these robots.txt tokens is forbidden a request's target. */
export type RobotsTest = (tokens: readonly string[], target: string) => boolean

/** Visit lines bring their own tokens, so the number of different ones needs a limit. */
const MAX_COMPILED = 500

export function compileRobots(text: string): RobotsTest {
  const file = parseRobots(text.slice(0, MAX_ROBOTS_BYTES))
  const compiled = new LRUCache<string, (path: string) => boolean, readonly string[]>({
    max: MAX_COMPILED,
    memoMethod: (_key, _old, { context }) => compileAccess(file, context),
  })

  return (tokens, target) => {
    const rest = withoutOrigin(target)
    const path = rest !== target && !rest.startsWith('/') ? `/${rest}` : rest
    return path.startsWith('/') && !compiled.memo(tokens.join('\n'), { context: tokens })(percentEncoded(path))
  }
}

/** The log's reader has decoded the bytes that the server escaped. */
const percentEncoded = (path: string): string =>
  path.replace(/[\x80-\uffff]+/g, (run) => Buffer.from(run).toString('hex').toUpperCase().replace(/../g, '%$&'))
