import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { chownSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import pg from 'pg'
import { afterAll, beforeAll, expect, vi } from 'vitest'
import { run } from '../support/cli.js'
import { freePort } from './support.js'

const DEBIAN = '/usr/lib/postgresql'
/** PostgreSQL refuses to run as root. */
export const USER = process.getuid() === 0 ? { uid: 65_534, gid: 65_534 } : {}

/** A real server for the tests of one file. */
export function usePostgres() {
  const programs = join(DEBIAN, readdirSync(DEBIAN).sort().at(-1), 'bin')
  const cwd = mkdtempSync(join(tmpdir(), 'botvouch-postgres-'))
  let port
  let server
  const urlOf = (database) => `postgres://botvouch@127.0.0.1:${port}/${database}`

  async function query(sql, place = urlOf('postgres'), values = undefined) {
    const client = new pg.Client(place)
    await client.connect()
    await client.query(sql, values).finally(() => client.end())
  }

  async function start() {
    server = spawn(
      join(programs, 'postgres'),
      ['-D', 'data', '-p', port, '-h', '127.0.0.1', '-k', '', '-c', 'shared_preload_libraries=pg_stat_statements'],
      {
        cwd,
        stdio: 'ignore',
        ...USER,
      },
    )
    await vi.waitFor(() => query('SELECT 1'), { timeout: 30_000, interval: 100 })
  }

  /** As a crash does, with no goodbye to its clients. */
  const stop = () => server.kill('SIGQUIT') && once(server, 'exit')

  beforeAll(async () => {
    if (USER.uid) chownSync(cwd, USER.uid, USER.gid)
    port = await freePort()
    const made = await run(
      join(programs, 'initdb'),
      ['-D', 'data', '-U', 'botvouch', '-A', 'trust', '-E', 'UTF8', '--no-locale'],
      { cwd, ...USER },
    )
    expect(made.code, made.stderr).toBe(0)
    await start()
  })
  afterAll(async () => {
    await stop()
    rmSync(cwd, { recursive: true })
  })

  async function newPlace() {
    const name = `history_${randomUUID().slice(0, 8)}`
    await query(`CREATE DATABASE ${name}`)
    return urlOf(name)
  }
  return { start, stop, newPlace, query }
}
