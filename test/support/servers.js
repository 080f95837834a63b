// For the integration tests and the benchmark, so it does not use vitest.
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

const TEMP_PATHS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
  .map((kind) => `${kind}_temp_path ${kind};`)
  .join(' ')

const LUA_MODULES = ['ndk_http_module', 'ngx_http_lua_module']
  .map((name) => `load_module /usr/lib/nginx/modules/${name}.so;`)
  .join(' ')

/** Writes a whole configuration around `servers`, and gives the arguments that run nginx in that folder. */
export function nginxArgs(folder, servers) {
  writeFileSync(
    join(folder, 'nginx.conf'),
    `${LUA_MODULES} daemon off; master_process off; pid nginx.pid; events {} http { ${TEMP_PATHS} access_log off; ${servers} }`,
  )
  return ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']
}
