import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { agentWith, inPlugin, PLUGIN_AGENT } from '../support/examples.ts';

export const pluginStrayMarkdown: Rule = {
  id: 'plugin-stray-markdown',
  severity: 'warning',
  summary: 'Markdown without an agent header becomes an agent in a plugin',
  explanation:
    "Every .md file in a plugin's agents folder loads, a README too, with every tool and its whole text as the prompt.",
  example: {
    bad: inPlugin({ 'agents/README.md': '# Our agents\n' }),
    good: inPlugin({ [PLUGIN_AGENT]: agentWith('tools: Read'), 'README.md': '# Our agents\n' }),
  },
  on: {
    loadedDocumentation(_markdown, { definition, report }) {
      report({
        at: { path: [] },
        subject: '',
        message: `The file has no agent header, yet Claude Code loads it as ${code(definition.id)} with every tool. Give it a \`name\` and \`description\`, or move it out of the plugin's agents.`,
      });
    },
  },
};
