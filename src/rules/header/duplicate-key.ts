import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const duplicateKey: Rule = {
  id: 'duplicate-key',
  severity: 'warning',
  summary: 'A key is set twice',
  explanation:
    'Claude Code keeps the last value without a word, so a reader who stops at the first is misled. Most other YAML parsers reject the file.',
  example: { bad: 'tools: Read\ntools: Bash', good: 'tools: Read, Bash' },
  on: {
    repeatedKey({ entry, lost }, { definition, report }) {
      report({
        at: entry.key,
        message: `${code(entry.name)} is set again here, and Claude Code keeps only the last value. Remove one, or merge them.`,
        related: [{ in: definition.document, at: lost.key, message: 'This value is lost.' }],
      });
    },
  },
};
