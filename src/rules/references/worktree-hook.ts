import type { Rule } from '../rule.ts';
import { AGENT, agentWith, SETTINGS } from '../support/examples.ts';

export const worktreeHook: Rule = {
  id: 'worktree-hook',
  severity: 'info',
  summary: 'A `WorktreeCreate` hook takes over `isolation: worktree`',
  explanation:
    'Such a hook, in settings or any plugin, replaces the making of the worktree. The agent works in whatever folder the hook prints, so one that only logs the event breaks isolation.',
  example: {
    bad: {
      [AGENT]: agentWith('isolation: worktree'),
      [SETTINGS]: '{ "hooks": { "WorktreeCreate": [{ "hooks": [{ "type": "command", "command": "logger" }] }] } }',
    },
    good: 'isolation: worktree',
  },
  on: {
    worktreeByHook({ document }, { show, report }) {
      report({
        at: { path: ['isolation'] },
        message: `The \`WorktreeCreate\` hook in ${show(document.source.path)} makes this agent's worktree, and git does not. See that it makes one and prints its path.`,
      });
    },
  },
};
