import { relativeTo } from '../../host/paths.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { agentWith, MANIFEST, PLUGIN_AGENT } from '../support/examples.ts';
import { wholeFile } from '../support/sites.ts';

const listing = (agents: string) => ({
  [MANIFEST]: `{ "name": "kit", "agents": [${agents}] }`,
  [PLUGIN_AGENT]: agentWith('tools: Read'),
});

export const pluginUnlistedAgent: Rule = {
  id: 'plugin-unlisted-agent',
  severity: 'warning',
  summary: "The manifest's `agents` list leaves out an agent file",
  explanation:
    'The list in plugin.json replaces the agents/ folder, whereas one in a marketplace entry adds to it. Agents in that folder, or beside a listed file, are reported when neither lists them.',
  example: { bad: listing(''), good: listing('"./agents/reviewer.md"') },
  on: {
    unlistedFile({ path }, { tree, report }) {
      report({
        ...wholeFile(path),
        message: `The plugin's \`agents\` list leaves this file out, so Claude Code does not load it. Add ${code(`./${relativeTo(tree.root, path)}`)} to the list.`,
      });
    },
  },
};
