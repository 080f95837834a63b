import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { nodeHeader } from '../../core/src/gate/index.ts'
import { pathOf } from '../../core/src/shared/index.ts'
import { listen, parseListen } from '../../listening/src/index.ts'
import { warn } from '../../terminal/src/index.ts'
import { admit, checkAccess } from './access.ts'
import { type Answer, failureOf } from './answer.ts'
import { Dashboard } from './dashboard.ts'
import type { DashboardSettings } from './queries.ts'

/** The dashboard on a server of its own. */
export async function startDashboard(
  listenAt: string,
  token: string | undefined,
  settings: DashboardSettings,
): Promise<void> {
  const address = parseListen(listenAt)
  checkAccess(address.host, token)
  const dashboard = new Dashboard(settings)
  await dashboard.check()

  async function answer(request: IncomingMessage): Promise<Answer> {
    const { method, url: target = '/' } = request
    admit(request, token)
    return dashboard.answer({ method, target, wholePath: pathOf(target), header: (name) => nodeHeader(request, name) })
  }
  const server = createServer(async (request, response: ServerResponse) => {
    const { status, headers, body } = await answer(request).catch(failureOf)
    response.writeHead(status, headers).end(body)
  })
  warn(`listening on ${await listen(server, address)}`)
}
