// Next.js loads the user's module once for the proxy, once for pages and once for routes, each with its own
// copy of this package. The same verifier in each copy gets one set of counts, one cache and one set of lists.
import type { Caches } from '../../core/src/shared/index.ts'
import type { Judge } from '../../core/src/verify/index.ts'

interface SharedState {
  fingerprint: string
  /** The copies of this package that use it. */
  copies: WeakSet<object>
  caches: Caches
}

const STATES = Symbol.for('botvouch.next.states')
/** Weak, so that a state is freed with the last verifier that uses it. */
const processWide = globalThis as { [STATES]?: Set<WeakRef<SharedState>> }
/** Each copy of the package has its own map, so the map also serves as that copy's identity. */
const statesInThisCopy = new WeakMap<Judge, SharedState>()

export function shareBetweenCopies(judge: Judge): void {
  // Some edge runtimes have no WeakRef. They load one copy only.
  if (statesInThisCopy.has(judge) || typeof WeakRef === 'undefined') return
  const state = stateFor(judge.settings.fingerprint(), judge.caches)
  state.copies.add(statesInThisCopy)
  statesInThisCopy.set(judge, state)
  if (state.caches !== judge.caches) judge.useCaches(state.caches)
}

/** Two verifiers of one copy stay apart, even with equal options. */
function stateFor(fingerprint: string, caches: Caches): SharedState {
  processWide[STATES] ??= new Set()
  for (const reference of processWide[STATES]) {
    const state = reference.deref()
    if (!state) processWide[STATES].delete(reference)
    else if (state.fingerprint === fingerprint && !state.copies.has(statesInThisCopy)) return state
  }
  const state: SharedState = { fingerprint, copies: new WeakSet(), caches }
  processWide[STATES].add(new WeakRef(state))
  return state
}
