import { isWildcard } from '../../runtime/load/tool-list.js';
import type { Rule } from '../rule.js';

export const wildcardAmongTools: Rule = {
  id: 'wildcard-among-tools',
  severity: 'warning',
  summary: '`*` stands beside other entries in `tools`',
  explanation: 'One `*` grants every tool, so the other entries restrict nothing.',
  example: { bad: 'tools: [Read, "*"]', good: 'tools: [Read]' },
  when: ['doubtful-tools'],
  checkAgent({ definition, report }) {
    const { tools = [] } = definition.options;
    const wildcard = tools.find(isWildcard);
    if (!wildcard || tools.every(isWildcard)) return;
    report({
      at: wildcard.place,
      message: '`*` grants every tool, so Claude Code ignores the other entries. Remove `*`, or remove them.',
    });
  },
};
