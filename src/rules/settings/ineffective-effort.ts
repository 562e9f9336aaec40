import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const ineffectiveEffort: Rule = {
  id: 'ineffective-effort',
  severity: 'warning',
  summary: "The agent's model does not take this `effort`",
  explanation:
    'Claude Code sends no effort to a model that takes none, and `high` in place of a level that the model lacks.',
  example: { bad: 'model: claude-haiku-4-5\neffort: high', good: 'model: sonnet\neffort: high' },
  on: {
    effortNotTaken({ level, asked }, { launch, report }) {
      const model = code(launch.model.id);
      report({
        at: { path: ['effort'] },
        message: level
          ? `${model} lacks \`${asked}\`, so Claude Code sends \`${level}\`. Write that, or choose a newer model.`
          : `${model} takes no effort, so Claude Code ignores the field. Remove it, or choose a newer model.`,
      });
    },
  },
};
