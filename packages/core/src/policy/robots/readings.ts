// Parsers disagree on a line such as Crawl-delay that stands between two User-agent lines. Google keeps both names in
// one group. Other parsers begin a new group there, and that is what the file's owner nearly always means.
import { isAgent, isRule, type RobotsFile, type RobotsGroup } from './parse.ts'

/** Splits one of Google's groups as those other parsers do. Only the last part can have rules. */
export function partsOf(group: RobotsGroup): RobotsGroup[] {
  const parts: RobotsGroup[] = []
  let isAfterDirective = true
  for (const line of group) {
    if (isAgent(line) && isAfterDirective) parts.push([])
    if (line.kind !== 'none') isAfterDirective = !isAgent(line)
    parts.at(-1)?.push(line)
  }
  return parts
}

/** The file as those other parsers read it. */
export const splitReading = (file: RobotsFile): RobotsFile => ({ ...file, groups: file.groups.flatMap(partsOf) })

/** Forbids a crawler nothing that either reading allows: a disputed Allow counts, and a disputed Disallow does not. */
export const mildestReading = (file: RobotsFile): RobotsFile => ({
  ...file,
  groups: file.groups.flatMap((group) => {
    const allows = group.filter(({ kind }) => kind === 'allow')
    return partsOf(group).map((part) => (part.some(isRule) ? part : [...part, ...allows]))
  }),
})
