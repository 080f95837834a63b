// The shipped configurations, in the real nginx, Caddy and Traefik. Only ports and names are changed, and
// the PROXY protocol is added, with which a test can be any client.
import { nginxRecipe, recipe } from '../support/forward-auth.js'
import { caddyBehindRelay, startCaddy, startNginx, startTraefik } from './proxies.js'
import { freePort } from './support.js'

export const nginxListen = (port, more = '') =>
  `listen 127.0.0.1:${port} proxy_protocol ${more}; set_real_ip_from 127.0.0.1; real_ip_header proxy_protocol;`

/** `site` holds the lines of the site's own server block, and `http` goes before all blocks. */
export function nginx({ serve, backend, site, http = '', tls }) {
  const lines = site ?? `location / { proxy_pass http://127.0.0.1:${backend}; }`
  return startNginx(
    (port) => `${http} ${nginxRecipe(serve)} server { ${nginxListen(port, tls ? 'ssl' : '')} ${lines} }`,
  )
}

/** `site` goes where the recipe says, and `outside` beside that. */
export async function caddy({ serve, backend, site = `reverse_proxy 127.0.0.1:${backend}`, outside = '', servers }) {
  const spare = await freePort()
  return startCaddy(
    (port) =>
      caddyBehindRelay(port, servers) +
      recipe('Caddyfile', {
        ':8790': `:${serve}`,
        ':8791': `:${spare}`,
        'reverse_proxy 127.0.0.1:8000': site,
        'example.com {': `http://:${port} {\nbind 127.0.0.1\n${outside}`,
      }),
  )
}

export const traefikEntry = (port, balancer) =>
  `address: 127.0.0.1:${port}\n    proxyProtocol: { trustedIPs: [127.0.0.1] }${balancer ? `\n    forwardedHeaders: { trustedIPs: [${balancer}] }` : ''}`

/** `routes` are more replacements in the routes' file. */
export async function traefik({ serve, backend, balancer, routes }) {
  const spare = await freePort()
  return startTraefik((port, folder) => ({
    'traefik.yml': recipe('traefik.yml', {
      'address: :80': traefikEntry(port, balancer),
      ':8791': `:${spare}`,
      '/etc/traefik': folder,
    }),
    'traefik-routes.yml': recipe('traefik-routes.yml', {
      'example.com': '127.0.0.1',
      ':8790': `:${serve}`,
      ':8791': `:${spare}`,
      ':8000': `:${backend}`,
      ...routes,
    }),
  }))
}
