import type { Plugin } from '../../runtime/load/plugin.ts';
import { code, count } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { agentWith, MANIFEST, PLUGIN_AGENT } from '../support/examples.ts';
import { siteOfPlugin } from '../support/sites.ts';

const STORE = '~/.claude/plugins';

const changedAt = (version: string) => ({
  [MANIFEST]: `{ "name": "kit", "version": "${version}" }`,
  [PLUGIN_AGENT]: agentWith('tools: Read'),
  [`${STORE}/cache/shop/kit/1.0.0/${MANIFEST}`]: '{ "name": "kit", "version": "1.0.0" }',
  [`${STORE}/cache/shop/kit/1.0.0/${PLUGIN_AGENT}`]: agentWith('tools: Read, Bash'),
  [`${STORE}/known_marketplaces.json`]:
    '{ "shop": { "source": { "source": "url" }, "installLocation": "../home/.claude/plugins/shop.json" } }',
  [`${STORE}/shop.json`]:
    '{ "name": "shop", "owner": {}, "plugins": [{ "name": "kit", "source": { "source": "github", "repo": "shop/kit" } }] }',
  '~/.claude/settings.json': '{ "enabledPlugins": { "kit@shop": true } }',
});

export const stalePluginCopy: Rule = {
  id: 'stale-plugin-copy',
  severity: 'warning',
  summary: "A plugin's agents have changed, and its version has not",
  explanation:
    "Claude Code runs a cached copy, and replaces it only when the version changes. This is a warning where the marketplace's clone has the change, and advice where only this working tree has it.",
  example: { bad: changedAt('1.0.0'), good: changedAt('1.0.1') },
  on: {
    staleCopy({ installed, source, isPublished, files: [first = '', ...others] }, { tree, show, report }) {
      const changed = `${code(first)}${others.length > 0 ? ` and ${count(others.length, 'other file')}` : ''}`;
      const where = source === tree.plugin ? 'here' : `in ${show(source.root)}`;
      report({
        ...siteOfPlugin(tree.plugin as Plugin, 'version'),
        severity: isPublished ? undefined : 'info',
        subject: installed.switch?.id,
        message: `The installed copy differs in ${changed} from the source ${where}, but both are version ${source.version}, so no update will replace it. Raise \`version\` in the source.`,
      });
    },
  },
};
