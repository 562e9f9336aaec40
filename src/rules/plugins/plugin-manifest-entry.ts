import type { ManifestEntry } from '../../runtime/load/plugin.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { agentWith, MANIFEST, PLUGIN_AGENT } from '../support/examples.ts';

function messageFor({ text, fault }: ManifestEntry): string {
  if (fault === 'missing')
    return `${code(text)} is not a file, so it loads nothing. Correct the path, or remove the entry.`;
  if (fault === 'outside')
    return `${code(text)} is outside the plugin, so it loads nothing. Move the file into the plugin.`;
  const advice = text.endsWith('.md')
    ? `Write ${code(`./${text.replace(/^\/+/, '')}`)}`
    : 'List each file, or remove `agents` to load the agents/ folder';
  return `${code(text)} is not a \`./….md\` path, so Claude Code rejects the manifest and loads none of the plugin. ${advice}.`;
}

const listing = (agents: string) => ({
  [MANIFEST]: `{ "name": "kit", "agents": ${agents} }`,
  [PLUGIN_AGENT]: agentWith('tools: Read'),
});

export const pluginManifestEntry: Rule = {
  id: 'plugin-manifest-entry',
  severity: 'error',
  summary: "An entry in a manifest's `agents` loads nothing",
  explanation:
    'Each entry must be a `./….md` file inside the plugin. A folder, or a path without `./`, stops the whole plugin from loading; a missing file loses only that agent.',
  example: { bad: listing('["./agents/"]'), good: listing('["./agents/reviewer.md"]') },
  on: {
    faultyManifestEntry(entry, { report }) {
      report({ in: entry.document, at: { path: entry.path }, message: messageFor(entry) });
    },
  },
};
