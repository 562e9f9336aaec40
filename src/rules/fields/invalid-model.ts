import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { replaceValue, unsafeFix } from '../support/edits.ts';

export const invalidModel: Rule = {
  id: 'invalid-model',
  severity: 'error',
  fixes: 'unsafe',
  summary: '`model` is a misspelt alias or a display name',
  explanation:
    'Claude Code sends whatever is not an alias to the API as typed. The agent loads, and then fails on its first request.',
  example: { bad: 'model: sonet', good: 'model: sonnet' },
  on: {
    misspeltModel({ model, meant }, context) {
      context.report({
        at: { path: ['model'] },
        message: `${code(model)} is not a model, so the agent fails on its first request. Write ${code(meant)}.`,
        fix: unsafeFix(`Change to ${code(meant)}`, replaceValue(context, ['model'], meant)),
      });
    },
  },
};
