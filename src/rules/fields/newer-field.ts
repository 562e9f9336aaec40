import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const newerField: Rule = {
  id: 'newer-field',
  severity: 'warning',
  summary: 'A field is newer than the oldest Claude Code that the team supports',
  explanation:
    'An older release ignores a field that it does not know. The rule applies once `minClaudeCodeVersion` is set in the configuration.',
  example: { bad: 'omitClaudeMd: true', good: 'tools: Read', config: { minClaudeCodeVersion: '2.1.250' } },
  on: {
    newerThanSupported({ field, since, oldest }, { report }) {
      report({
        at: { path: [field], part: 'key' },
        message: `${code(field)} needs Claude Code ${since}, so ${oldest} ignores it. Remove it, or raise \`minClaudeCodeVersion\`.`,
      });
    },
  },
};
