// A test that forgets to bring its own DNS or lists must fail here, and not reach the network.
import dns from 'node:dns'

dns.setServers(['127.0.0.1:1'])

const realFetch = globalThis.fetch
globalThis.fetch = (input, init) => {
  const { hostname } = new URL(input.url ?? input)
  return hostname === '127.0.0.1'
    ? realFetch(input, init)
    : Promise.reject(new Error(`a test tried to reach ${hostname}`))
}
