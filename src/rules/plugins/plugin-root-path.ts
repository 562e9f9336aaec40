import { code } from '../../text/words.ts';
import type { PluginPathFault } from '../outcomes/prompt.ts';
import type { Rule } from '../rule.ts';
import { agentWith, inPlugin, PLUGIN_AGENT } from '../support/examples.ts';

const ROOT = `\${CLAUDE_PLUGIN_ROOT}`;

const MESSAGES: Record<PluginPathFault, (target: string) => string> = {
  missing: (target) =>
    `The plugin has no ${code(target)}, so the agent cannot find it. Correct the path, or add the file.`,
  outside: (target) =>
    `${code(target)} is outside the plugin, so an install does not copy it. Move it into the plugin.`,
  unbraced: () =>
    `Claude Code fills this in only when it has braces, so the agent gets it as written. Write ${code(ROOT)}.`,
  'no-plugin': () =>
    `Claude Code fills ${code(ROOT)} in only for a plugin's agent, so this one gets it as written. Write the path from the project's root.`,
};

const reading = { [PLUGIN_AGENT]: agentWith('tools: Read', `Read ${ROOT}/notes/style.md first.`) };

export const pluginRootPath: Rule = {
  id: 'plugin-root-path',
  severity: 'warning',
  summary: 'A `CLAUDE_PLUGIN_ROOT` path in the prompt leads nowhere',
  explanation: `In a plugin agent's prompt, Claude Code replaces \`${ROOT}\` with the plugin's folder. It does not without the braces, or in any other agent. A path with a placeholder is checked up to its last whole folder.`,
  example: { bad: inPlugin(reading), good: inPlugin({ ...reading, 'notes/style.md': 'Be brief.\n' }) },
  on: {
    faultyPluginPath({ fault, target, at }, { report }) {
      report({ at, message: MESSAGES[fault](target) });
    },
  },
};
