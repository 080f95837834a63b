import { fileURLToPath } from 'node:url'
import { defineConfig } from 'tsdown'

/** Built twice: for Node, and for runtimes whose `node:dns` is missing or unsound. */
const portable = {
  index: 'packages/core/src/index.ts',
  express: 'packages/express/src/index.ts',
  fastify: 'packages/fastify/src/index.ts',
  fetch: 'packages/fetch/src/index.ts',
  hono: 'packages/hono/src/index.ts',
  koa: 'packages/koa/src/index.ts',
  next: 'packages/next/src/index.ts',
  node: 'packages/node/src/index.ts',
  signatures: 'packages/signatures/src/index.ts',
  testing: 'packages/testing/src/index.ts',
}

const shared = { target: 'es2022', fixedExtension: true, checks: { pluginTimings: false } } as const

export default defineConfig([
  {
    ...shared,
    entry: {
      ...portable,
      instrumentation: 'packages/next/src/instrumentation.ts',
      redis: 'packages/redis/src/index.ts',
    },
    format: ['esm', 'cjs'],
    dts: true,
  },
  {
    ...shared,
    entry: { ...portable, instrumentation: 'packages/next/src/instrumentation.edge.ts' },
    outDir: 'dist/edge',
    platform: 'neutral',
    alias: {
      './runtime/node.ts': fileURLToPath(new URL('packages/core/src/shared/runtime/edge.ts', import.meta.url)),
    },
    dts: false,
  },
  {
    ...shared,
    entry: { cli: 'packages/cli/src/main.ts' },
    outputOptions: { chunkFileNames: 'cli/[name].mjs' },
    dts: false,
  },
])
