import type { Rule } from '../rule.ts';
import { addField, unsafeFix } from '../support/edits.ts';

export const missingMaxTurns: Rule = {
  id: 'missing-max-turns',
  severity: 'warning',
  fixes: 'unsafe',
  folds: true,
  summary: 'No `maxTurns` is set',
  explanation:
    'Nothing stops an agent that goes round in circles. The fix needs `defaults.maxTurns` in the configuration.',
  example: { bad: 'tools: Read', good: 'tools: Read\nmaxTurns: 20', config: { defaults: { maxTurns: 20 } } },
  on: {
    noMaxTurns(_definition, context) {
      const { maxTurns } = context.preferences.defaults;
      context.report({
        at: { path: [] },
        message: 'No `maxTurns` is set, so the agent can run without end. Add a limit, such as `maxTurns: 20`.',
        fix: maxTurns
          ? unsafeFix(`Add \`maxTurns: ${maxTurns}\``, addField(context, `maxTurns: ${maxTurns}`))
          : undefined,
      });
    },
  },
};
