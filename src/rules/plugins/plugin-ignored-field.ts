import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { agentWith, inPlugin, PLUGIN_AGENT } from '../support/examples.ts';

const ADVICE: Record<string, string> = {
  hooks: "Move them to the plugin's hooks/hooks.json",
  mcpServers: "Move them to the plugin's .mcp.json",
  permissionMode: 'Restrict the agent with `tools` instead',
};

export const pluginIgnoredField: Rule = {
  id: 'plugin-ignored-field',
  severity: 'warning',
  summary: "A plugin's agent sets a field that plugins cannot use",
  explanation:
    'For safety, Claude Code ignores `hooks`, `mcpServers` and `permissionMode` in a plugin. A hook that guards the agent in a project stops guarding it once it is moved to a plugin.',
  example: {
    bad: inPlugin({ [PLUGIN_AGENT]: agentWith('permissionMode: plan') }),
    good: inPlugin({ [PLUGIN_AGENT]: agentWith('tools: Read, Grep') }),
  },
  on: {
    ignoredInPlugin({ field }, { report }) {
      report({
        at: { path: [field], part: 'key' },
        message: `Claude Code ignores ${code(field)} in a plugin's agent. ${ADVICE[field]}.`,
      });
    },
  },
};
