import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { withSettings } from '../support/examples.ts';

export const ignoredDefaultMode: Rule = {
  id: 'ignored-default-mode',
  severity: 'warning',
  summary: "A project's settings ask for a default mode that only a person can choose",
  explanation:
    "Claude Code ignores `auto` and `bypassPermissions` as `permissions.defaultMode` in a project's settings, shared or local. The session, and so its agents, take the mode from personal settings.",
  example: {
    bad: withSettings('{ "permissions": { "defaultMode": "bypassPermissions" } }'),
    good: withSettings('{ "permissions": { "defaultMode": "acceptEdits" } }'),
  },
  on: {
    ignoredDefaultMode({ path, value }, { report }) {
      report({
        at: { path },
        message: `Claude Code ignores ${code(String(value))} in a project's settings. Set it in ~/.claude/settings.json, or use \`acceptEdits\` here.`,
      });
    },
  },
};
