import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { replaceInEntry, unsafeFix } from '../support/edits.ts';

export const misspeltTool: Rule = {
  id: 'misspelt-tool',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'An entry in `tools` is a near miss for a tool',
  explanation:
    'Names are case-sensitive and are separated only by commas and spaces. Claude Code drops an entry that matches nothing, without a word.',
  example: { bad: 'tools: Read, grep', good: 'tools: Read, Grep' },
  on: {
    misspeltTool({ entry, meant }, context) {
      const outcome = context.tools.isRefused
        ? 'Nothing else resolves, so Claude Code refuses to launch the agent'
        : 'Claude Code drops it';
      context.report({
        at: entry.place,
        message: `${code(entry.typedName)} is not a tool. ${outcome}. Write ${code(meant)}.`,
        fix: unsafeFix(`Change to ${code(meant)}`, replaceInEntry(context, entry, entry.typedName, meant)),
      });
    },
  },
};
