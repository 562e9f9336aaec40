import { count } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const policyMaxTurns: Rule = {
  id: 'policy-max-turns',
  severity: 'error',
  isMandatory: true,
  summary: "The agent's turn limit is above the policy's ceiling",
  explanation: 'An agent with no limit, or with one that Claude Code ignores, breaks `policy.maxTurns` too.',
  example: { bad: 'maxTurns: 200', good: 'maxTurns: 30', config: { policy: { maxTurns: 30 } } },
  on: {
    underPolicy({ maxTurns: ceiling }, { definition, report }) {
      const { maxTurns = Number.POSITIVE_INFINITY } = definition.options;
      if (ceiling === undefined || maxTurns <= ceiling) return;
      const limit = Number.isFinite(maxTurns)
        ? `may take ${count(maxTurns, 'turn')}`
        : 'has no turn limit that Claude Code reads';
      report({
        at: { path: ['maxTurns'] },
        subject: String(maxTurns),
        message: `The agent ${limit}, and the policy allows ${ceiling}. Set \`maxTurns\` to at most that.`,
      });
    },
  },
};
