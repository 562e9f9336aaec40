import { describeIssue, meantBy } from '../../spec/validate.ts';
import { capitalised, didYouMean } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { placeOf } from '../support/issues.ts';

export const invalidAgentsFlag: Rule = {
  id: 'invalid-agents-flag',
  severity: 'error',
  summary: 'The `--agents` JSON breaks its schema',
  explanation:
    'Claude Code is stricter with `--agents` than with files, and refuses to start. `prompt` is required, and `tools` must be a list.',
  example: {
    bad: { '--agents': '{ "reviewer": { "description": "Use to review.", "tools": "Read" } }' },
    good: { '--agents': '{ "reviewer": { "description": "Use to review.", "prompt": "Review.", "tools": ["Read"] } }' },
  },
  on: {
    agentsFlagIssue(issue, { report }) {
      report({
        at: placeOf(issue),
        message: `${capitalised(describeIssue(issue))}, so Claude Code refuses to start.${didYouMean(meantBy(issue))}`,
      });
    },
  },
};
