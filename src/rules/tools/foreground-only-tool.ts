import { code } from '../../text/words.js';
import type { Rule } from '../rule.js';
import { droppedFor, isAlsoMainAgent } from '../support/tool-names.js';

export const foregroundOnlyTool: Rule = {
  id: 'foreground-only-tool',
  severity: 'warning',
  summary: 'A listed tool is lost in the background',
  explanation:
    'Subagents run in the background by default, and always in an interactive session with fork mode on. There they keep only the core tools. Teammates in an agent team also keep the task and cron tools.',
  example: { bad: 'tools: Read, CronCreate', good: 'tools: Read' },
  when: ['foreground-only'],
  checkAgent(context) {
    for (const { entry } of droppedFor(context, 'foreground-only')) {
      if (isAlsoMainAgent(context)) return;
      const when = context.definition.options.background
        ? 'where this agent always runs'
        : 'where subagents run by default';
      context.report({
        at: entry.place,
        message: `Claude Code drops ${code(entry.name)} in the background, ${when}. Remove it, or do not rely on it.`,
      });
    }
  },
};
