// The views about who comes.
import type { Report } from '../../../analysis/src/index.ts'
import type { HistoryReport } from '../../../history/src/index.ts'
import { categoryName, crawlerNames, operatorName } from '../names.ts'
import { operatorsIn, ownRequests } from '../operators.ts'
import { counted, crawlerCell, type Section, sized } from '../section.ts'
import { crawlersSection, operatorsSection, rulesSection } from '../sections.ts'
import { botCell, impostorsSection, otherBotsSection, unverifiableSection } from '../unproved-sections.ts'
import { claimsChart } from './charts.ts'
import { isAi } from './overview.ts'
import { RULES_TITLE, wouldRefuse } from './settings-lines.ts'
import { activityOf, type Draft, type Facts, previousOf, type Route, tableBlock } from './view.ts'

function aiOperatorsTable({ crawlers, referrals, verifiedOnly }: Report): Section {
  const ofAi = referrals.filter(({ source }) => source === 'ai')
  const rows = operatorsIn({ crawlers: crawlers.filter(isAi), referrals: ofAi, verifiedOnly })
  return {
    id: 'ai-operators',
    title: 'What each AI operator takes, and sends back',
    sentences: ['Apps often send no referrer, so the count of visitors is a lower bound.'],
    columns: ['Operator', 'Requests', 'Sent', 'Visitors', 'Requests a visitor'],
    rows: rows.map(({ operator, requests, bytes, ai }) => [
      operatorName(operator),
      counted(requests),
      sized(bytes),
      counted(ai),
      ai > 0 ? counted(Math.round(requests / ai)) : { value: Infinity, text: 'no visitor' },
    ]),
  }
}

export function aiView({ report }: Facts): Draft {
  const crawlers = crawlersSection({ ...report, crawlers: report.crawlers.filter(isAi) })
  return {
    title: 'AI and rules',
    lead: 'Crawlers for AI training, for AI search, and for assistants.',
    needs: ['referrals'],
    blocks: [
      tableBlock(
        aiOperatorsTable(report),
        'No AI crawler and no visitor from an assistant was recorded in this period.',
      ),
      tableBlock({ ...crawlers, id: 'ai-crawlers', title: 'AI crawlers', sentences: [] }),
      tableBlock(
        rulesSection(report),
        report.actions ? undefined : 'There are no rules. With a botvouch.yaml, this shows what it would refuse.',
      ),
      {
        kind: 'settings',
        title: RULES_TITLE,
        lines: [
          [
            `To refuse training, and keep search. ${wouldRefuse(report.crawlers.filter(({ category }) => category === 'ai-training'))}`,
            'ai-training: refuse',
          ],
          ['To refuse it everywhere but in one folder.', 'ai-training: { /: refuse, /docs/: allow }'],
        ],
      },
      tableBlock({ ...operatorsSection(report), title: 'Every operator, with search' }),
    ],
  }
}

function newcomersTable({ crawlers, otherBots, verifiedOnly }: Report, previous: HistoryReport['previous']): Section {
  const known = new Set([
    ...previous.crawlers.filter((row) => ownRequests(row, verifiedOnly) > 0).map(({ id }) => id),
    ...previous.otherBots.map(({ name }) => name),
  ])
  return {
    id: 'newcomers',
    title: 'New since the period before',
    sentences: [],
    columns: ['Name', 'Category', 'Requests', 'Sent'],
    rows: [
      ...crawlers
        .filter((row) => !known.has(row.id) && ownRequests(row, verifiedOnly) > 0)
        .map((row) => [
          crawlerCell(row.id, row.name),
          categoryName(row.category),
          counted(ownRequests(row, verifiedOnly)),
          sized(row.bytes),
        ]),
      ...otherBots
        .filter(({ name }) => !known.has(name) && !previous.unrecorded.includes('otherBots'))
        .map(({ name, requests, bytes }) => [botCell(name), 'Unknown bot', counted(requests), sized(bytes)]),
    ],
  }
}

export function newView(facts: Facts, { crawler }: Route): Draft {
  const { report } = facts
  const previous = previousOf(facts)
  const spoofers = report.spoofers.filter(({ claims }) => !crawler || claims.some((claim) => claim.crawler === crawler))
  const impostors = impostorsSection({ ...report, spoofers })
  return {
    title: 'New bots and impostors',
    lead: `Who ${previous ? 'is new, and who ' : ''}only says that it is a crawler.`,
    needs: ['otherBots'],
    compares: true,
    blocks: [
      previous && tableBlock(newcomersTable(report, previous), 'Nobody is new.'),
      tableBlock(
        {
          ...impostors,
          title: 'Impostors',
          sentences: crawler
            ? [`Those that posed as ${crawlerNames(report)(crawler)}, with all their requests.`]
            : impostors.sentences,
        },
        'No impostor was found.',
      ),
      claimsChart(activityOf(report, { crawler }).timeline, report.timeZone),
      tableBlock(unverifiableSection(report)),
      tableBlock(otherBotsSection(report)),
    ],
  }
}
