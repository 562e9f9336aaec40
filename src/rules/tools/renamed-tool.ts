import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { replaceInEntry, safeFix } from '../support/edits.ts';

export const renamedTool: Rule = {
  id: 'renamed-tool',
  severity: 'info',
  fixes: 'safe',
  summary: 'A tool goes by its old name',
  explanation:
    '`Task` still means `Agent`, and `KillShell` means `TaskStop`. The new names are the ones in the docs and in transcripts.',
  example: { bad: 'tools: Read, Task', good: 'tools: Read, Agent' },
  on: {
    oldToolName(entry, context) {
      context.report({
        at: entry.place,
        message: `${code(entry.typedName)} still works, but the tool is now called ${code(entry.name)}.`,
        fix: safeFix(`Change to ${code(entry.name)}`, replaceInEntry(context, entry, entry.typedName, entry.name)),
      });
    },
  },
};
