import type { Claim, Classifier } from '../../core/src/crawlers/index.ts'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { findClient, type Trust } from '../../core/src/proxies/index.ts'
import type { BatchVerifier, ClaimedVerdict } from '../../core/src/verify/index.ts'
import { nameOf, readChunks } from '../../files/src/index.ts'
import { type LogOptions, LogReader, loggedConnection, type RequestEntry, remembering } from '../../logs/src/index.ts'
import { Backlog, type Pending } from './backlog.ts'
import type { DenyList } from './deny-list.ts'
import type { RequestFilter } from './filter.ts'
import { LoggedVerdicts } from './logged-verdicts.ts'

interface Audit extends Pick<LogOptions, 'format' | 'template' | 'fields' | 'encoding'> {
  verifier: BatchVerifier
  classify: Classifier
  /** Which recorded verdicts to keep. */
  keeps: (verdict: ClaimedVerdict) => boolean
  filter: RequestFilter | undefined
  trust: Trust
  onLog: (log: LogReader) => void
  /** Gets the claimed requests in batches. */
  onChecked: (batch: JudgedRequest[]) => void
  /** It is told the addresses of every line. */
  denyList: DenyList | undefined
}

/** Streams the logs through the verifier. */
export async function verifyLogs(paths: string[], audit: Audit): Promise<void> {
  const { verifier, trust, filter, denyList } = audit
  const classify = remembering<Claim | undefined>(audit.classify)
  const backlog = new Backlog(audit.onChecked)
  const batch: Pending[] = []
  let verdicts: LoggedVerdicts

  /** Returns whether the request counts. */
  function onRequest(entry: RequestEntry): boolean {
    const { userAgent = '', judged } = entry
    const claim = judged ? undefined : classify(userAgent)
    if (!claim && !judged && !filter && !denyList) return true
    const request = claim || judged || filter ? entry.request() : (entry.addresses ?? entry.request)()
    const isKept = filter?.keeps(request) ?? true
    if (judged) {
      if (isKept && audit.keeps(judged.verdict)) batch.push(judged)
      return isKept
    }
    if (denyList) {
      const connection = loggedConnection(trust, request)
      // A visitor outside the filter still keeps its address off the deny list.
      denyList.addRequest(connection, findClient(trust, connection), claim !== undefined)
    }
    if (claim && isKept) batch.push(verdicts.judge(claim, userAgent, request))
    return isKept
  }

  const options: LogOptions = {
    ...audit,
    onSkimmed: denyList && ((peer) => denyList.addVisitor(peer)),
    // A filter needs every request.
    isClaim: filter ? undefined : (userAgent) => classify(userAgent) !== undefined,
    onSample: (requests) => verdicts.learn(requests),
  }
  for (const path of paths) {
    verdicts = new LoggedVerdicts(verifier, trust)
    const log = new LogReader(nameOf(path), options, onRequest)
    audit.onLog(log)
    const onCutShort = (): void => {
      log.isCutShort = true
    }
    // A long line is joined from several chunks.
    let joinedLength = 0
    for await (const chunk of readChunks(path, { encoding: audit.encoding, onCutShort })) {
      log.push(chunk)
      joinedLength += chunk.length
      await backlog.add(batch.splice(0), joinedLength)
      if (chunk.includes('\n')) joinedLength = 0
    }
    log.end()
    await backlog.add(batch.splice(0), joinedLength)
  }
  await backlog.drain()
}
