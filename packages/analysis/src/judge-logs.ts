import { type Claim, createClassifier } from '../../core/src/crawlers/index.ts'
import type { JudgedRequest } from '../../core/src/gate/index.ts'
import { findClient } from '../../core/src/proxies/index.ts'
import type { ClaimedVerdict } from '../../core/src/verify/index.ts'
import { nameOf, readChunks } from '../../files/src/index.ts'
import { type LogOptions, LogReader, loggedConnection, type RequestEntry, remembering } from '../../logs/src/index.ts'
import { Backlog, type Pending } from './backlog.ts'
import { LoggedVerdicts } from './logged-verdicts.ts'
import type { AuditOptions } from './options.ts'

/** Streams the logs through the verifier. Each log is added to `logs` as it is opened. */
export async function judgeLogs(
  audit: AuditOptions,
  logs: LogReader[],
  onJudged: (batch: JudgedRequest[]) => void,
): Promise<void> {
  const { paths, reading, verifier, trust, filter, denyList, crawlers } = audit
  const classify = remembering<Claim | undefined>(createClassifier(crawlers))
  const keeps = ({ crawler }: ClaimedVerdict): boolean =>
    audit.keepsAllVisits || crawlers.enabled.some(({ id }) => id === crawler.id)
  const backlog = new Backlog(onJudged)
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
      if (isKept && keeps(judged.verdict)) batch.push(judged)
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
    ...reading,
    onSkimmed: denyList && ((peer) => denyList.addVisitor(peer)),
    // A filter needs every request.
    isClaim: filter ? undefined : (userAgent) => classify(userAgent) !== undefined,
    onSample: (requests) => verdicts.learn(requests),
  }
  for (const path of paths) {
    verdicts = new LoggedVerdicts(verifier, trust)
    const log = new LogReader(nameOf(path), options, onRequest)
    logs.push(log)
    const onCutShort = (): void => {
      log.isCutShort = true
    }
    // A long line is joined from several chunks.
    let joinedLength = 0
    for await (const chunk of readChunks(path, { encoding: reading.encoding, onCutShort })) {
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
