// For Stryker: only the tests that run the source in their own process.
import config from '../vitest.config.ts'

const { projects, ...shared } = config.test

export default {
  ...config,
  test: {
    ...shared,
    include: ['test/{core,gate}/*.test.js', 'test/properties/addresses.test.js'],
    exclude: ['**/crawlers.test.js'],
  },
}
