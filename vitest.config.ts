import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

const packages = fileURLToPath(new URL('packages', import.meta.url))

export default defineConfig({
  resolve: {
    alias: [
      { find: /^botvouch$/, replacement: `${packages}/core/src/index.ts` },
      { find: /^botvouch\/(config|history|dashboard)$/, replacement: `${packages}/$1/src/public.ts` },
      { find: /^botvouch\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
    ],
  },
  test: {
    setupFiles: ['test/support/loopback-only.js'],
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.js'],
          exclude: ['test/integration'],
          testTimeout: 30_000,
          maxWorkers: 2,
        },
      },
      {
        extends: true,
        test: {
          name: 'integration',
          include: ['test/integration/*.test.js'],
          globalSetup: 'test/integration/pack.js',
          fileParallelism: false,
          testTimeout: 300_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
})
