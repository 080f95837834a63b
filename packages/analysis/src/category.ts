import { type Category, type Claim, CRAWLERS } from '../../core/src/crawlers/index.ts'

const BUILT_IN = new Map(CRAWLERS.map(({ id, category }) => [id, category]))

/** A visit that release 0.1 logged has no category of its own. */
export const categoryOf = ({ id, category, purpose }: Claim): Category => category ?? BUILT_IN.get(id) ?? purpose
