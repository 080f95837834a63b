import { createHash } from 'node:crypto'
import { fetchDashboard } from 'botvouch/dashboard'
import { history } from '../../../../bots'

const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex')

/** A stand-in for your app's own login. The user is "admin", and with no ADMIN_PASSWORD nobody is let in. */
function isAdmin({ headers }: Request): boolean {
  const password = process.env.ADMIN_PASSWORD
  return !!password && digestOf(headers.get('authorization') ?? '') === digestOf(`Basic ${btoa(`admin:${password}`)}`)
}

const dashboard = fetchDashboard(history, { path: '/admin/bots', allow: isAdmin })

export async function GET(request: Request): Promise<Response> {
  if (isAdmin(request)) return dashboard(request)
  return new Response(null, { status: 401, headers: { 'www-authenticate': 'Basic realm="admin"' } })
}
