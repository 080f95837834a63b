// Loaded with --import, so that a child process gets each list from a loopback server.
const realFetch = globalThis.fetch
globalThis.fetch = async (url, init) => {
  const response = await realFetch(`http://127.0.0.1:${process.env.LIST_PORT}/${url}`, init)
  return new Response(response.body, response)
}
