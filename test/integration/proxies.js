// Real proxies on loopback.
import { connect, createServer } from 'node:net'
import { join } from 'node:path'
import { scratchFolder } from '../support/cli.js'
import { listen } from '../support/http.js'
import { nginxArgs } from '../support/servers.js'
import { freePort, startServer, writeFiles } from './support.js'

export function nginxFolder(servers) {
  const folder = scratchFolder()
  return [folder, nginxArgs(folder, servers)]
}

/** Each of these takes a function from the port to listen on to the configuration, and returns that port. */
export async function startNginx(configFor) {
  const port = await freePort()
  await startServer(port, 'nginx', nginxFolder(configFor(port))[1])
  return port
}

async function startWithFile(configFor, command, argsFor) {
  const [folder, port] = [scratchFolder(), await freePort()]
  writeFiles(folder, { config: configFor(port) })
  const env = { XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder }
  await startServer(port, command, argsFor(join(folder, 'config')), { env })
  return port
}

export const startCaddy = (configFor) =>
  startWithFile(configFor, 'caddy', (file) => ['run', '--adapter', 'caddyfile', '--config', file])

export const startHaproxy = (configFor) => startWithFile(configFor, 'haproxy', (file) => ['-db', '-f', file])

/** `filesFor` gives traefik.yml and whatever that names. */
export async function startTraefik(filesFor) {
  const [folder, port] = [scratchFolder(), await freePort()]
  const files = filesFor(port, folder)
  const offline = 'global: { checkNewVersion: false, sendAnonymousUsage: false }'
  writeFiles(folder, { ...files, 'traefik.yml': `${offline}\n${files['traefik.yml']}` })
  await startServer(port, 'traefik', [`--configFile=${folder}/traefik.yml`], { cwd: '/' })
  return port
}

/** The start of a Caddyfile, with which Caddy takes its client from `relayFrom`. */
export const caddyBehindRelay = (port, more = '') => `{
  admin off
  servers 127.0.0.1:${port} {
    ${more}
    listener_wrappers {
      proxy_protocol {
        allow 127.0.0.1/32
      }
    }
  }
}
`

/** A port whose connections reach `port` as if from the address `client`, by the PROXY protocol. */
export const relayFrom = (client, port) =>
  listen(
    createServer((socket) => {
      const upstream = connect(port, '127.0.0.1')
      upstream.write(`PROXY TCP4 ${client} 127.0.0.1 40000 ${port}\r\n`)
      socket.pipe(upstream).pipe(socket)
      for (const end of [socket, upstream]) end.on('error', () => {})
    }),
  )

/** nginx with a cache that keeps whatever it may for ten minutes. */
export const startCachingNginx = (app) =>
  startNginx(
    (port) => `proxy_cache_path cache keys_zone=pages:1m;
    server {
      listen 127.0.0.1:${port};
      set_real_ip_from 127.0.0.1;
      real_ip_header X-Test-Client;
      location / {
        proxy_pass http://127.0.0.1:${app};
        proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        proxy_cache pages;
        proxy_cache_valid 200 403 10m;
      }
    }`,
  )
