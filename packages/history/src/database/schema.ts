// Schema 2. docs/history.md describes it. A change needs a new version, and a migration from each earlier one.
import type { Transaction } from './database.ts'

export const VERSION = 2

/** The values of the column `kind`. The first three are claims. */
export const KINDS = { verified: 1, unverifiable: 2, spoofed: 3, bot: 4, referral: 5 } as const
export const IS_CLAIM = `kind <= ${KINDS.spoofed}`
/** The `host_id` of a request that names no host. A key cannot hold NULL. */
export const NO_HOST = 0

/** What sets one sum apart from another of the same time. A request has the same columns. */
const TRAITS = `host_id BIGINT NOT NULL, sender_id BIGINT NOT NULL, kind SMALLINT NOT NULL,
  is_blocked SMALLINT NOT NULL, is_page SMALLINT NOT NULL, is_robots_txt SMALLINT NOT NULL, is_signed SMALLINT NOT NULL,
  is_overflow SMALLINT NOT NULL, is_covered SMALLINT NOT NULL`
export const TRAIT_COLUMNS: string = TRAITS.replace(/ \w+ NOT NULL/g, '')

export function schemaFor(engine: Transaction['engine']): string[] {
  // SQLite then keeps the rows in the order of their key, with no second copy of it.
  const [compact, id] =
    engine === 'sqlite' ? [' WITHOUT ROWID', 'id INTEGER PRIMARY KEY'] : ['', 'id BIGINT PRIMARY KEY']
  const time =
    engine === 'sqlite'
      ? "strftime('%Y-%m-%dT%H:%M:%fZ', r.time / 1000.0, 'unixepoch')"
      : 'to_timestamp(r.time / 1000.0)'
  return [
    `CREATE TABLE botvouch_schema (
      version INTEGER PRIMARY KEY, salt TEXT NOT NULL, pruned_before BIGINT NOT NULL, prunes INTEGER NOT NULL,
      writes BIGINT NOT NULL)`,
    `CREATE TABLE botvouch_hosts (${id}, name TEXT, is_own SMALLINT NOT NULL)`,
    `CREATE TABLE botvouch_urls (${id}, page_id BIGINT NOT NULL, scheme TEXT, path TEXT NOT NULL, query TEXT)`,
    'CREATE INDEX botvouch_urls_by_page ON botvouch_urls (page_id)',
    `CREATE TABLE botvouch_senders (
      ${id}, crawler TEXT, name TEXT, operator TEXT, category TEXT, purpose TEXT, robots_tokens TEXT, source TEXT)`,
    `CREATE TABLE botvouch_agents (${id}, user_agent TEXT NOT NULL, method TEXT, device TEXT, chrome_version TEXT)`,
    `CREATE TABLE botvouch_proofs (${id}, ip TEXT, via TEXT, reason TEXT, hostname TEXT)`,
    `CREATE TABLE botvouch_requests (
      time BIGINT NOT NULL, line_id BIGINT NOT NULL, url_id BIGINT, agent_id BIGINT, proof_id BIGINT, bytes BIGINT,
      ${TRAITS},
      status SMALLINT, is_served SMALLINT, is_visit SMALLINT NOT NULL,
      duration_tenths INTEGER, requests INTEGER NOT NULL, visit_token INTEGER,
      PRIMARY KEY (time, line_id, host_id))${compact}`,
    `CREATE INDEX botvouch_requests_by_url ON botvouch_requests (url_id, is_served, sender_id, kind, time)
      WHERE ${IS_CLAIM} AND is_covered = 0`,
    `CREATE INDEX botvouch_requests_verified ON botvouch_requests (host_id, sender_id, time)
      WHERE kind = ${KINDS.verified} AND is_covered = 0`,
    `CREATE TABLE botvouch_sums (
      width INTEGER NOT NULL, start BIGINT NOT NULL, ${TRAITS}, status SMALLINT NOT NULL,
      requests BIGINT NOT NULL, bytes BIGINT NOT NULL, timed BIGINT NOT NULL, duration_tenths BIGINT NOT NULL,
      first_time BIGINT NOT NULL, last_time BIGINT NOT NULL,
      PRIMARY KEY (width, start, ${TRAIT_COLUMNS}, status))${compact}`,
    `CREATE TABLE botvouch_spreads (
      day BIGINT NOT NULL, host_id BIGINT NOT NULL, sender_id BIGINT NOT NULL, kind SMALLINT NOT NULL, json TEXT NOT NULL)`,
    'CREATE INDEX botvouch_spreads_by_day ON botvouch_spreads (day)',
    `CREATE TABLE botvouch_spans (
      host_id BIGINT NOT NULL, sees SMALLINT NOT NULL, first_time BIGINT NOT NULL, last_time BIGINT NOT NULL,
      PRIMARY KEY (host_id, last_time, sees))${compact}`,
    'CREATE INDEX botvouch_spans_by_time ON botvouch_spans (last_time)',
    'CREATE TABLE botvouch_notes (name TEXT PRIMARY KEY, json TEXT NOT NULL)',
    `CREATE VIEW botvouch_claims AS
      SELECT ${time} AS time, h.name AS host, u.path, s.crawler, s.operator, s.category,
        CASE r.kind WHEN ${KINDS.verified} THEN 'verified' WHEN ${KINDS.spoofed} THEN 'spoofed' ELSE 'unverifiable' END AS verdict,
        p.reason, p.ip, r.status, r.bytes, CAST(r.duration_tenths AS DOUBLE PRECISION) / 10 AS duration_ms, r.requests
      FROM botvouch_requests r
        JOIN botvouch_senders s ON s.id = r.sender_id LEFT JOIN botvouch_hosts h ON h.id = r.host_id
        LEFT JOIN botvouch_urls u ON u.id = r.url_id LEFT JOIN botvouch_proofs p ON p.id = r.proof_id
      WHERE ${IS_CLAIM} AND is_covered = 0`,
  ]
}
