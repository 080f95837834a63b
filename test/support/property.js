import fc from 'fast-check'

/** Seeded, so that a failure can be repeated. `SEED=7 npm test` explores elsewhere. */
export const holds = (property, numRuns = 500) => fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns })
