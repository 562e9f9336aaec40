import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { renameKey, unsafeFix } from '../support/edits.ts';
import { placeOf } from '../support/issues.ts';

const WITHOUT_IT: Record<string, string> = {
  tools: 'the agent gets every tool',
  disallowedTools: 'nothing is denied',
  name: 'the agent is skipped',
  description: 'the agent is skipped',
};

export const misspeltKey: Rule = {
  id: 'misspelt-key',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'A key is a near miss for a field',
  explanation:
    'Keys are case-sensitive, and Claude Code ignores one it does not know. `allowed-tools` belongs to skills and commands: in an agent it restricts nothing. It is an error when the agent is skipped or gets more tools as a result, and otherwise a warning.',
  example: { bad: 'allowed-tools: Read, Grep', good: 'tools: Read, Grep' },
  on: {
    misspeltKey({ issue, key, meant, isSetToo, isHarmful }, context) {
      context.report({
        at: placeOf(issue),
        severity: isHarmful ? undefined : 'warning',
        message: `Claude Code ignores ${code(key)}${isHarmful ? `, so ${WITHOUT_IT[meant]}` : ''}. ${isSetToo ? `Only ${code(meant)} counts; merge this into it` : `Write ${code(meant)}`}.`,
        fix: isSetToo ? undefined : unsafeFix(`Rename to ${code(meant)}`, renameKey(context, issue.path, meant)),
      });
    },
  },
};
