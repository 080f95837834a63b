// The shipped configurations, in the real nginx, Caddy and Traefik. Only ports and names are changed, and
// the PROXY protocol is added, with which a test can be any client.
import { recipe } from '../support/forward-auth.js'
import { caddyBehindRelay, startCaddy, startNginx, startTraefik } from './proxies.js'
import { freePort } from './support.js'

export const nginxListen = (port, more = '') =>
  `listen 127.0.0.1:${port} proxy_protocol ${more}; set_real_ip_from 127.0.0.1; real_ip_header proxy_protocol;`

const NGINX_SITE = / {4}location \/ \{[^}]*:8000;\s*\}/

/** `site` replaces the lines of the site's own server block, and `http` goes before all blocks. */
export const nginx = ({ serve, backend, site, http = '', tls }) =>
  startNginx((port) => {
    const shipped = recipe('nginx.conf', {
      'listen 127.0.0.2:80;': `listen 127.0.0.2:${port} ${tls ? 'ssl' : ''};`,
      'listen 80;': nginxListen(port, tls ? 'ssl' : ''),
      [tls ? 'server 127.0.0.2:443' : 'server 127.0.0.2:80']: `server 127.0.0.2:${port}`,
      ':8790': `:${serve}`,
    })
    return http + shipped.replace(NGINX_SITE, (own) => site ?? own.replace(':8000', `:${backend}`))
  })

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
  return startTraefik((port) => ({
    'traefik.yml': recipe('traefik.yml', { 'address: :80': traefikEntry(port, balancer), ':8791': `:${spare}` }),
    'traefik-routes.yml': recipe('traefik-routes.yml', {
      'example.com': '127.0.0.1',
      ':8790': `:${serve}`,
      ':8791': `:${spare}`,
      ':8000': `:${backend}`,
      ...routes,
    }),
  }))
}
