import type { Rule } from '../rule.ts';
import { withPrompt } from '../support/examples.ts';

export const emptyPrompt: Rule = {
  id: 'empty-prompt',
  severity: 'warning',
  summary: 'The agent has no prompt',
  explanation:
    'The text below the header is the whole system prompt. The description is shown to the caller, not to the agent.',
  example: { bad: withPrompt(''), good: withPrompt('Review the change.') },
  on: {
    emptyPrompt({ markdown }, { report }) {
      report({
        at: markdown?.header?.closing ?? { path: ['prompt'] },
        message:
          'The prompt is empty, so the agent starts with no instructions of its own. Write them below the header.',
      });
    },
  },
};
