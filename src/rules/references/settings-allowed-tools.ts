import type { Rule } from '../rule.ts';
import { withSettings } from '../support/examples.ts';

export const settingsAllowedTools: Rule = {
  id: 'settings-allowed-tools',
  severity: 'error',
  summary: 'Settings use `agent.allowedTools`, which does not exist',
  explanation:
    'Some tutorials recommend it. `agent` is the name of the main agent, so a map there restricts nothing, and makes Claude Code ignore the whole settings file.',
  example: { bad: withSettings('{ "agent": { "allowedTools": ["Read"] } }'), good: 'tools: Read' },
  on: {
    allowedToolsSetting(_issue, { report }) {
      report({
        at: { path: ['agent', 'allowedTools'], part: 'key' },
        message:
          "`agent.allowedTools` restricts no agent, and makes Claude Code ignore this whole file. Remove it, and set `tools` in each agent's header.",
      });
    },
  },
};
