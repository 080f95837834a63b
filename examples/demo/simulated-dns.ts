import dns2 from 'dns2'
import ipaddr from 'ipaddr.js'

const { Packet } = dns2
const CODES = { servfail: 2, nxdomain: 3, refused: 5 }

export type Fault = keyof typeof CODES | 'silent'

export function reverseName(ip: string): string {
  const bytes = ipaddr.parse(ip).toByteArray()
  if (bytes.length === 4) return `${bytes.reverse().join('.')}.in-addr.arpa`
  return `${[...Buffer.from(bytes).toString('hex')].reverse().join('.')}.ip6.arpa`
}

/** A name in the style of Google's common crawlers. */
export const googlebotName = (ip: string): string => `crawl-${ip.replace(/[.:]+/g, '-')}.googlebot.com`

/** The hosts by which botvouch tests that a resolver tells the truth. */
export const CANARIES = { '66.249.66.1': googlebotName('66.249.66.1'), '2001:4860:4860::8888': 'dns.google' }

/** A real DNS server on loopback, with made-up records. It never asks another server. */
export class SimulatedDns {
  address = ''
  queries = 0
  delayMs = 0
  /** Decides, for each name asked, whether and how the server misbehaves. */
  fault: (name: string) => Fault | undefined = () => undefined
  readonly records: Map<string, string[]> = new Map()
  readonly #server = dns2.createUDPServer((request, send) => this.#answer(request, send))

  /** Each address gets its name, and the name resolves back. */
  static async start(hosts: Record<string, string> = {}): Promise<SimulatedDns> {
    const dns = new SimulatedDns()
    for (const [ip, name] of Object.entries({ ...CANARIES, ...hosts })) dns.addHost(ip, name)
    await dns.#server.listen(0, '127.0.0.1')
    dns.address = `127.0.0.1:${dns.#server.address().port}`
    return dns
  }

  addHost(ip: string, name: string): void {
    this.setPtr(ip, name)
    this.records.set(name.toLowerCase(), [ip])
  }

  setPtr(ip: string, ...names: string[]): void {
    this.records.set(reverseName(ip), names)
  }

  stop(): void {
    this.#server.close()
  }

  #answer(request: dns2.Packet, send: (response: dns2.Packet) => Promise<unknown>): void {
    const [question] = request.questions
    if (!question) return
    this.queries++
    const name = question.name.toLowerCase()
    // A registered domain, such as googlebot.com, exists even with no records.
    const values = this.records.get(name) ?? (name.split('.').length === 2 ? [] : undefined)
    const fault = this.fault(name) ?? (values ? undefined : 'nxdomain')
    if (fault === 'silent') return

    const response = Packet.createResponseFromRequest(request)
    Object.assign(response.header, { ra: 1, rcode: fault ? CODES[fault] : 0 })
    for (const value of fault ? [] : (values ?? [])) {
      const type = name.endsWith('.arpa') ? Packet.TYPE.PTR : value.includes(':') ? Packet.TYPE.AAAA : Packet.TYPE.A
      if (type !== question.type) continue
      response.answers.push(Packet.createResourceFromQuestion(question, { ttl: 300, domain: value, address: value }))
    }
    // A delayed reply may find the server stopped.
    const reply = (): unknown => send(response).catch(() => {})
    if (this.delayMs > 0) setTimeout(reply, this.delayMs).unref()
    else reply()
  }
}
