import type { Rule } from '../rule.ts';

export const bypassPermissions: Rule = {
  id: 'bypass-permissions',
  severity: 'warning',
  summary: 'The agent asks to skip every permission prompt',
  explanation:
    'Claude Code refuses the mode unless the parent already runs in it, and then the field adds nothing. Where an older release honours it, the agent acts without asking.',
  example: { bad: 'permissionMode: bypassPermissions', good: 'permissionMode: acceptEdits' },
  on: {
    asksToBypass(_definition, { report }) {
      report({
        at: { path: ['permissionMode'] },
        message:
          'Claude Code refuses `bypassPermissions` unless the parent has it; where it applies, the agent acts without asking. Use `acceptEdits`, or allow what it needs in settings.',
      });
    },
  },
};
