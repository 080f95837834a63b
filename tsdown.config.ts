import { fileURLToPath } from 'node:url'
import license from 'rollup-plugin-license'
import { defineConfig } from 'tsdown'

interface Entry {
  node: string
  /** Its source for runtimes whose `node:dns` is missing or unsound. Absent if it needs Node. */
  edge?: string
}

const portable = (room: string): Entry => ({
  node: `packages/${room}/src/index.ts`,
  edge: `packages/${room}/src/index.ts`,
})

/** What users can import. `npx vitest run exports -u` writes them into package.json. */
export const ENTRIES: Record<string, Entry> = {
  index: portable('core'),
  ...Object.fromEntries(
    ['express', 'fastify', 'fetch', 'hono', 'koa', 'next', 'node', 'signatures', 'testing'].map((room) => [
      room,
      portable(room),
    ]),
  ),
  instrumentation: { node: 'packages/next/src/instrumentation.ts', edge: 'packages/next/src/instrumentation.edge.ts' },
  redis: { node: 'packages/redis/src/index.ts' },
}

const sourcesFor = (runtime: keyof Entry): Record<string, string> =>
  Object.fromEntries(
    Object.entries(ENTRIES).flatMap(([name, entry]) => (entry[runtime] ? [[name, entry[runtime]]] : [])),
  )

const shared = { target: 'es2022', fixedExtension: true, checks: { pluginTimings: false } } as const

export default defineConfig([
  { ...shared, entry: sourcesFor('node'), format: ['esm', 'cjs'], dts: true },
  {
    ...shared,
    entry: sourcesFor('edge'),
    outDir: 'dist/edge',
    platform: 'neutral',
    alias: { './runtime/node.ts': fileURLToPath(new URL('packages/core/src/shared/runtime/edge.ts', import.meta.url)) },
    dts: false,
  },
  // The libraries that only the command line needs are bundled, so that an install holds only the parts in use.
  {
    ...shared,
    entry: { cli: 'packages/cli/src/main.ts' },
    outputOptions: { chunkFileNames: 'cli/[name]-[hash].mjs' },
    inlineOnly: false,
    plugins: [license({ thirdParty: { output: 'dist/cli/LICENSES.txt' } })],
    dts: false,
  },
])
