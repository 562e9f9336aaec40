import type { FoundPlugin } from '../../runtime/context/plugins.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { agentWith, MANIFEST, PLUGIN_AGENT } from '../support/examples.ts';
import { siteOfPlugin } from '../support/sites.ts';

function messageFor({ refusal, unmet }: FoundPlugin): string {
  const outcome = 'so none of its agents load here';
  if (unmet) {
    const needed = `${code(unmet.name)}${unmet.range ? ` ${code(unmet.range)}` : ''}`;
    return `The plugin depends on ${needed}, which does not load, ${outcome}. Install and enable that, or correct \`dependencies\`.`;
  }
  return refusal === 'managed'
    ? `Managed settings shut this plugin out, ${outcome}. Ask whoever keeps them to allow it.`
    : `Another plugin has this one's name, ${outcome}. Rename it, or uninstall the other.`;
}

const inSkills = (manifest: string) => ({
  [`.claude/skills/kit/${MANIFEST}`]: manifest,
  [`.claude/skills/kit/${PLUGIN_AGENT}`]: agentWith('tools: Read'),
});

export const unloadedPlugin: Rule = {
  id: 'unloaded-plugin',
  severity: 'warning',
  summary: 'A sound plugin does not load here',
  explanation:
    'Managed settings block it, a plugin that it depends on does not load, or it is in a skills folder and another plugin has its name. A plugin that settings merely switch off is not reported.',
  example: { bad: inSkills('{ "name": "kit", "dependencies": ["base"] }'), good: inSkills('{ "name": "kit" }') },
  on: {
    refusedPlugin(found, { report }) {
      const { unmet, plugin } = found;
      const site = unmet ? { in: unmet.document, at: { path: unmet.path } } : siteOfPlugin(plugin, 'name');
      report({ ...site, message: messageFor(found) });
    },
  },
};
