import { useEffect, useState } from 'preact/hooks'
import type { Route } from '../views/view.ts'
import type { Screen } from '../views/views.ts'
import type { Source } from './source.ts'

const POLL_MS = 2000

interface Loaded {
  screen?: Screen
  /** The one that the screen belongs to. */
  route?: Route
  failure?: string | undefined
  /** The one that the last attempt was for. */
  tried?: Route
}

/** Loads the screen of an address, and loads it again when the history changes or after a failure. */
export function useScreen(source: Source, route: Route): Loaded {
  const [loaded, setLoaded] = useState<Loaded>({})
  useEffect(() => {
    let isCurrent = true
    let version: string | undefined
    let whole: true | undefined
    let timer: ReturnType<typeof setTimeout> | undefined

    async function load(): Promise<void> {
      try {
        if (version === undefined || (!document.hidden && (await source.version?.()) !== version)) {
          const screen = await source.screen({ ...route, whole })
          if (isCurrent) setLoaded({ screen, route, tried: route })
          if (isCurrent && screen.isPartial) {
            whole = true
            return load()
          }
          version = screen.version
        }
      } catch (error) {
        version = undefined
        if (isCurrent) setLoaded((before) => ({ ...before, failure: (error as Error).message, tried: route }))
      }
      if (isCurrent && source.version) timer = setTimeout(load, POLL_MS)
    }
    load()
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [source, route])
  return loaded
}
