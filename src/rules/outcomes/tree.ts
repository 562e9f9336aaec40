import { bareName } from '../../runtime/context/names.ts';
import type { Session } from '../../runtime/context/session.ts';
import type { Definition } from '../../runtime/load/definition.ts';
import type { ManifestEntry } from '../../runtime/load/plugin.ts';
import type { AgentTree } from '../../runtime/load/tree.ts';
import type { Stray } from '../../runtime/load/walk.ts';
import { groupBy, isString } from '../../text/values.ts';
import { alphabetically } from '../../text/words.ts';
import type { Emit } from './emit.ts';
import { classifyPlugin, type PluginOutcomes } from './plugins.ts';

export interface TreeOutcomes extends PluginOutcomes {
  /** What stands in or near an agents folder, and is never read. */
  strayFile: Stray & { cause: Exclude<Stray['cause'], 'unlisted'> };
  /** An agent file that its plugin's `agents` list leaves out. */
  unlistedFile: { path: string };
  faultyManifestEntry: ManifestEntry;
  /** The agents that Claude chooses among where this tree loads, its own included. */
  roster: Definition[];
  /** The agents in the roster that have one description, and the last of them in this tree. */
  sharedDescription: { definition: Definition; alike: Definition[] };
}

const gistOf = ({ description }: Definition): string =>
  description
    .trim()
    .replace(/\s\s+|\n/g, ' ')
    .toLowerCase();

function findSharedDescriptions(tree: AgentTree, roster: Definition[], emit: Emit<TreeOutcomes>): void {
  const described = roster.filter(({ fields }) => isString(fields.description));
  for (const [gist, alike] of groupBy(described, gistOf)) {
    if (alike.length < 2 || gist === '') continue;
    // Plugins that each carry a copy of one agent leave nothing to choose.
    if (alike.every(({ id }) => bareName(id) === bareName(alike[0].id))) continue;
    alike.sort((a, b) => alphabetically(a.path, b.path));
    const definition = alike.findLast((it) => tree.byId().get(it.id)?.includes(it));
    if (definition) emit('sharedDescription', { definition, alike });
  }
}

export function classifyTree(tree: AgentTree, session: Session, emit: Emit<TreeOutcomes>): void {
  for (const stray of tree.content().strays) {
    if (stray.cause === 'unlisted') emit('unlistedFile', stray);
    else emit('strayFile', { ...stray, cause: stray.cause });
  }
  for (const entry of tree.plugin?.entries() ?? []) if (entry.fault) emit('faultyManifestEntry', entry);
  if (tree.plugin) classifyPlugin(tree.plugin, session, emit);
  // Installed plugins can hold hundreds of agents, which are read only when they are being checked too.
  const names = session.names(tree);
  const { world, pluginFlags } = session.machine;
  const withoutInstalled = () => [
    tree,
    ...names.outsidePlugins,
    ...pluginFlags.map((it) => session.plugins.treeOf(it)),
  ];
  const roster = names.winners(world.user ? names.trees : withoutInstalled()).map(({ definition }) => definition);
  emit('roster', roster);
  findSharedDescriptions(tree, roster, emit);
}
