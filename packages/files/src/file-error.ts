const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EEXIST: 'it exists already',
  EISDIR: 'it is a folder',
  ENOSPC: 'the disk is full',
}

export const nameOf = (path: string): string => (path === '-' ? 'standard input' : path)

export function fileError(action: 'read' | 'write', path: string, error: unknown): Error {
  const { code = '', message } = error as NodeJS.ErrnoException
  return new Error(`cannot ${action} ${nameOf(path)}: ${CAUSES[code] ?? message}`, { cause: error })
}
