import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const foregroundOnlyTool: Rule = {
  id: 'foreground-only-tool',
  severity: 'warning',
  summary: 'A listed tool is lost in the background',
  explanation:
    'Subagents run in the background by default, and always in an interactive session with fork mode on. There they keep only the core tools. Teammates in an agent team also keep the task and cron tools.',
  example: { bad: 'tools: Read, CronCreate', good: 'tools: Read' },
  on: {
    foregroundOnlyTool(entry, { definition, report }) {
      const when = definition.options.background ? 'where this agent always runs' : 'where subagents run by default';
      report({
        at: entry.place,
        message: `Claude Code drops ${code(entry.name)} in the background, ${when}. Remove it, or do not rely on it.`,
      });
    },
  },
};
