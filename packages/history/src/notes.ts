// Notes are what the commands remember between runs.
import type { Transaction } from './database/database.ts'

export async function readNote<Value>(db: Transaction, name: string): Promise<Value | undefined> {
  const [[json] = []] = await db.rows<[string]>('SELECT json FROM botvouch_notes WHERE name = ?', [name])
  return json === undefined ? undefined : JSON.parse(json)
}

export const writeNote = (db: Transaction, name: string, value: unknown): Promise<void> =>
  db.insert('botvouch_notes', [[name, JSON.stringify(value)]], 'ON CONFLICT (name) DO UPDATE SET json = excluded.json')
