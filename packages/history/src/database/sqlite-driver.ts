import type { DatabaseSyncInstance } from '@photostructure/sqlite'

export type Connection = DatabaseSyncInstance

export interface SqliteDriver {
  open(path: string): Connection
  /** Before SQLite 3.51.3, one connection's write during another's checkpoint can corrupt a file in WAL mode. */
  hasWalBug: boolean
}

export const INSTALL_PEER = 'Run "npm install @photostructure/sqlite@1"'

type Module = typeof import('@photostructure/sqlite')

/** Node's own SQLite, unless it is missing or faulty and the optional peer is installed. */
export async function loadSqlite(): Promise<SqliteDriver> {
  const builtIn = driverOf(builtInModule())
  if (builtIn && !builtIn.hasWalBug) return builtIn
  const driver = driverOf(await import('@photostructure/sqlite').catch(() => undefined)) ?? builtIn
  if (driver) return driver
  throw new Error(`this Node has no SQLite that botvouch can use. ${INSTALL_PEER}, or use Node 22.16 or later`)
}

/** Node calls its module experimental on standard error, which cron would mail at every run. */
function builtInModule(): Module | undefined {
  const { emitWarning } = process
  process.emitWarning = () => {}
  try {
    return process.getBuiltinModule?.('node:sqlite') as Module | undefined
  } finally {
    process.emitWarning = emitWarning
  }
}

function driverOf(module: Module | undefined): SqliteDriver | undefined {
  if (!module) return undefined
  const probe = new module.DatabaseSync(':memory:')
  const statement = probe.prepare('SELECT sqlite_version() AS version')
  const hasWalBug = statement.get().version.localeCompare('3.51.3', 'en', { numeric: true }) < 0
  const givesArrays = 'setReturnArrays' in statement
  probe.close()
  return givesArrays ? { open: (path) => new module.DatabaseSync(path), hasWalBug } : undefined
}
