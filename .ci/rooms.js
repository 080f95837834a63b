// For dependency-cruiser: imports point only down this list, and enter another room only through its index.ts.
const FLOORS = [
  ['cli'],
  ['dashboard', 'serve', 'doctor'],
  ['report'],
  ['history'],
  ['analysis'],
  ['logs'],
  ['config'],
  ['files', 'terminal', 'listening'],
  ['express', 'fastify', 'fetch', 'hono', 'koa', 'next', 'node', 'signatures', 'redis', 'testing'],
  ['core/gate'],
  ['core/policy'],
  ['core/proxies'],
  ['core/verify'],
  ['core/proofs'],
  ['core/crawlers'],
  ['core/shared'],
]

const folderOf = (room) => `^packages/${room.includes('/') ? room.replace('/', '/src/') : `${room}/src`}/`
const indexOf = (room) => `${folderOf(room)}index\\.ts$`
const ROOMS = FLOORS.flat()
const PUBLIC_ENTRY = '^packages/core/src/index\\.ts$'

export default {
  forbidden: [
    ...FLOORS.flatMap((rooms, floor) =>
      rooms.map((room) => ({
        name: `${room} imports only the index of a lower room`,
        severity: 'error',
        from: { path: folderOf(room) },
        to: {
          path: '^packages/',
          pathNot: [
            folderOf(room),
            ...FLOORS.slice(floor + 1)
              .flat()
              .map(indexOf),
          ],
        },
      })),
    ),
    {
      name: 'outside a room, only the public entry imports, and only an index',
      severity: 'error',
      from: { pathNot: ROOMS.map(folderOf) },
      to: { pathNot: ROOMS.map(indexOf) },
    },
    {
      name: 'each file is in a room',
      severity: 'error',
      from: { pathNot: [PUBLIC_ENTRY, ...ROOMS.map(folderOf)] },
      to: {},
    },
  ],
  options: { includeOnly: '^packages/', tsPreCompilationDeps: true },
}
