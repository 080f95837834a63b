import { builtinModules } from 'node:module'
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
  config: { node: 'packages/config/src/public.ts' },
  history: { node: 'packages/history/src/public.ts' },
  dashboard: { node: 'packages/dashboard/src/public.ts' },
  'next-config': { node: 'packages/next/src/config.ts' },
  redis: { node: 'packages/redis/src/index.ts' },
}

const sourcesFor = (runtime: keyof Entry): Record<string, string> =>
  Object.fromEntries(
    Object.entries(ENTRIES).flatMap(([name, entry]) => (entry[runtime] ? [[name, entry[runtime]]] : [])),
  )

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

const shared = {
  target: 'es2022',
  fixedExtension: true,
  checks: { pluginTimings: false },
  // This removes only the comments. Editors read them from the type declarations, so in the code they only add to the install.
  minify: { compress: false, mangle: false, codegen: { removeWhitespace: false } },
} as const

/** The libraries of the command line and of `botvouch/config` are bundled, so that an install holds only the parts in use. */
const bundling = (licenses: string) => ({
  inlineOnly: false as const,
  external: ['@photostructure/sqlite', 'pg'],
  // Its build for Node is CommonJS, of which nothing can be left out.
  alias: { yaml: here('node_modules/yaml/browser/index.js') },
  plugins: [license({ thirdParty: { output: licenses } })],
})

export default defineConfig([
  { ...shared, ...bundling('dist/LICENSES.txt'), entry: sourcesFor('node'), format: ['esm', 'cjs'], dts: true },
  {
    ...shared,
    entry: sourcesFor('edge'),
    outDir: 'dist/edge',
    platform: 'neutral',
    alias: { './runtime/node.ts': here('packages/core/src/shared/runtime/edge.ts') },
    dts: false,
  },
  {
    ...shared,
    entry: {
      cli: 'packages/cli/src/main.ts',
      'cli/sift-worker': 'packages/analysis/src/sifting/worker.ts',
      'cli/history-worker': 'packages/history/src/app/worker.ts',
      'cli/dashboard-worker': 'packages/dashboard/src/worker.ts',
    },
    // Each file and each byte that is loaded delays a command's start.
    noExternal: ['lru-cache', 'ipaddr.js'],
    minify: true,
    outputOptions: {
      chunkFileNames: 'cli/[name]-[hash].mjs',
      codeSplitting: {
        groups: [{ name: 'shared', test: /packages.(?:core|terminal|files|logs|analysis)./, minShareCount: 2 }],
      },
    },
    ...bundling('dist/cli/LICENSES.txt'),
    dts: false,
  },
  {
    ...shared,
    ...bundling('dist/page/LICENSES.txt'),
    entry: { page: 'packages/report/src/page/main.tsx' },
    tsconfig: 'packages/report/src/page/tsconfig.json',
    outDir: 'dist/page',
    platform: 'browser',
    fixedExtension: false,
    // The page takes only pure functions from the other rooms, so none of these remains in it.
    external: [/^node:/, ...builtinModules],
    treeshake: { moduleSideEffects: false },
    minify: true,
    copy: ['packages/report/src/page/style.css', 'node_modules/uplot/dist/uPlot.min.css'],
    dts: false,
  },
])
