import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const unknownModel: Rule = {
  id: 'unknown-model',
  severity: 'warning',
  summary: '`model` is neither an alias nor a Claude model id',
  explanation:
    "Claude Code sends it to the API as typed, which works only if a gateway knows the name. Any well-formed Claude id passes, new ones and Bedrock's and Vertex's forms included. List a gateway's names under `known.models`.",
  example: { bad: 'model: default', good: 'model: inherit' },
  on: {
    unknownModel({ model }, { report }) {
      const advice =
        model === 'default'
          ? "Write `inherit` for the parent's model"
          : 'Use an alias such as `sonnet`, or list it under `known.models`';
      report({
        at: { path: ['model'] },
        message: `${code(model)} goes to the API as typed, and fails unless a gateway knows it. ${advice}.`,
      });
    },
  },
};
