import type { Rule } from '../rule.ts';

export const wildcardAmongTools: Rule = {
  id: 'wildcard-among-tools',
  severity: 'warning',
  summary: '`*` stands beside other entries in `tools`',
  explanation: 'One `*` grants every tool, so the other entries restrict nothing.',
  example: { bad: 'tools: [Read, "*"]', good: 'tools: [Read]' },
  on: {
    wildcardAmongTools(wildcard, { report }) {
      report({
        at: wildcard.place,
        message: '`*` grants every tool, so Claude Code ignores the other entries. Remove `*`, or remove them.',
      });
    },
  },
};
