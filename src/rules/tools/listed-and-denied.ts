import { reasonFor } from '../../runtime/resolve/reasons.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const listedAndDenied: Rule = {
  id: 'listed-and-denied',
  severity: 'warning',
  summary: 'A listed tool is also denied',
  explanation:
    'A denial wins, whether it is in `disallowedTools` or in `permissions.deny` in settings. Denying Bash also takes Monitor away.',
  example: { bad: 'tools: Read, Write\ndisallowedTools: Write', good: 'tools: Read' },
  on: {
    listedAndDenied(decision, { agent, definition, report }) {
      const { entry, deniedBy } = decision;
      const site =
        deniedBy &&
        ('layer' in deniedBy
          ? { in: deniedBy.layer.file.document, at: { path: deniedBy.path } }
          : { in: definition.document, at: deniedBy.place });
      report({
        at: entry.place,
        message: `${code(entry.name)} is listed, but the agent does not get it: ${reasonFor(agent, decision)}. Remove one of the two.`,
        related: site && [{ ...site, message: 'Denied here.' }],
      });
    },
  },
};
