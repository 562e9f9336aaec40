// The agents of one plugin.

import path from 'node:path';
import { entriesOf } from '../../host/host.ts';
import { child, inPathOrder } from '../../host/paths.ts';
import { amended } from './definition.ts';
import type { Loader } from './loader.ts';
import { MANIFEST_FOLDER, type Plugin } from './plugin.ts';
import type { PluginRefusal } from './skip.ts';
import { AgentTree, linkedAmong, readFolder, straysBeside, type TreeContent } from './tree.ts';
import { walk } from './walk.ts';

/** Agents in `agents/`, or beside a file in the manifest's list, that nothing lists. */
function unlistedAgents(loader: Loader, plugin: Plugin, listed: string[]): string[] {
  const { host } = loader;
  const taken = new Set(listed);
  const nearby = new Set([
    ...walk(host, plugin.agentsFolder, { followsLinks: false }).files.map((file) => file.path),
    ...[...new Set(listed.map((file) => path.dirname(file)))].flatMap((folder) =>
      entriesOf(host, folder).map(({ name }) => child(folder, name)),
    ),
  ]);
  return [...nearby].filter(
    (file) =>
      file.endsWith('.md') &&
      !taken.has(file) &&
      path.basename(file) !== 'SKILL.md' &&
      'name' in loader.markdown(file).fields,
  );
}

function readAgents(loader: Loader, plugin: Plugin): TreeContent {
  const { name, agentsFolder, root } = plugin;
  const sound = plugin.entries().filter(({ fault }) => !fault);
  const listed = [...new Set(sound.map(({ file }) => file))].sort(inPathOrder);
  // The folder of a plugin with a malformed list is still checked, since that is what the list most likely meant.
  const readsFolder = plugin.loadsAgentsFolder || plugin.fault() === 'invalid-agents';
  const folder = readsFolder ? readFolder(loader, agentsFolder, 'plugin', name) : undefined;
  const inFolder = new Set(folder?.definitions.map((definition) => definition.path));
  const added = listed.filter((file) => !inFolder.has(file));
  return {
    definitions: [
      ...(folder?.definitions ?? []),
      ...added.map((file) => loader.agent(file, { scope: 'plugin', namespace: [name] })),
    ],
    strays: [
      ...(folder?.strays.filter((stray) => !added.includes(stray.path)) ??
        unlistedAgents(loader, plugin, listed).map((file) => ({ path: file, cause: 'unlisted' as const }))),
      ...straysBeside(loader, child(root, MANIFEST_FOLDER), agentsFolder),
    ],
    linked: linkedAmong(added.map((file) => ({ path: file, realPath: loader.host.realPath(file) }))),
  };
}

export function pluginTree(loader: Loader, plugin: Plugin, refusal?: PluginRefusal): AgentTree {
  const read = () => {
    const content = readAgents(loader, plugin);
    const cause = plugin.fault() ?? refusal;
    if (!cause) return content;
    return {
      ...content,
      definitions: content.definitions.map((it) => amended(it, { skipped: { kind: 'plugin', cause } })),
    };
  };
  return new AgentTree('plugin', plugin.root, read, plugin);
}
