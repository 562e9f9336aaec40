import type { Rule } from '../rule.ts';
import { commentAdvice } from '../support/issues.ts';

export const emptyTools: Rule = {
  id: 'empty-tools',
  severity: 'warning',
  summary: '`tools` is there but has no value',
  explanation:
    'An empty `tools` gives no tools, the opposite of leaving it out. `tools: []` says so plainly and is not reported.',
  example: { bad: 'tools:', good: 'tools: []' },
  on: {
    emptyTools(_definition, context) {
      context.report({
        at: { path: ['tools'], part: 'key' },
        message: `\`tools\` is empty${commentAdvice(context, ['tools'])}, so the agent gets no tools. Remove the key to inherit every tool, or write \`[]\` if none is meant.`,
      });
    },
  },
};
