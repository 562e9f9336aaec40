// A stage is a temporary copy of agent files that Claude Code can load in one session, with nothing in it that runs.

import fs from 'node:fs';
import path from 'node:path';
import { sdkDefinition } from '../commands/hand-off/sdk.ts';
import { isInside } from '../host/paths.ts';
import type { Source } from '../parse/source.ts';
import type { YamlNode } from '../parse/yaml/node.ts';
import { afterColon } from '../rules/support/edits.ts';
import type { Session } from '../runtime/context/session.ts';
import { pluginNameFor } from '../runtime/discover/loose.ts';
import type { Definition } from '../runtime/load/definition.ts';
import { MANIFEST_FOLDER } from '../runtime/load/plugin.ts';
import type { AgentTree } from '../runtime/load/tree.ts';
import type { Workspace } from '../runtime/workspace.ts';
import type { World } from '../runtime/world.ts';
import { MODEL_FAMILIES } from '../spec/models.ts';
import { applyEdits, type Edit, replace } from '../text/edit.ts';
import { textIn } from '../text/range.ts';
import { groupBy, isRecord, isString } from '../text/values.ts';

export interface Stage {
  session: Session;
  /** Highest precedence first. */
  trees: AgentTree[];
}

export interface Staged {
  cwd: string;
  world: World;
  args: string[];
  /** The original of each copied file. */
  originals: Map<string, string>;
}

const COPIED_SETTINGS = ['model', 'effortLevel', 'availableModels', 'autoMemoryEnabled'];
const COPIED_VARIABLES = [
  'ANTHROPIC_MODEL',
  ...[...MODEL_FAMILIES.keys()].map((family) => `ANTHROPIC_DEFAULT_${family.toUpperCase()}_MODEL`),
  'CLAUDE_CODE_SUBAGENT_MODEL',
  'CLAUDE_CODE_SUBAGENT_MODEL_FORCE',
  'CLAUDE_CODE_DISABLE_AUTO_MEMORY',
  'CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH',
];

/** Trees that compete share a stage. Plugins share one too, unless they have the same name. */
export function stagesFor({ subjects, agents }: Workspace): Stage[] {
  const wanted = new Set(agents.map(({ tree }) => tree));
  const stages: Stage[] = [];
  for (const [session, entries] of groupBy(
    [...subjects].filter(([tree]) => wanted.has(tree)),
    ([, it]) => it,
  )) {
    const trees = entries.map(([tree]) => tree);
    if (trees.some((tree) => session.trees.includes(tree)))
      stages.push({ session, trees: session.trees.filter(({ scope }) => scope !== 'managed') });
    for (const tree of trees.filter(({ isLoose }) => isLoose)) stages.push({ session, trees: [tree] });
    const namesakes = [
      ...groupBy(
        trees.filter((tree) => tree.plugin && loadsAsItsCopyWould(tree, session)),
        ({ plugin }) => plugin?.name,
      ).values(),
    ];
    for (let round = 0; namesakes.some((group) => group[round]); round++)
      stages.push({ session, trees: namesakes.flatMap((group) => group[round] ?? []) });
  }
  return stages;
}

const HARMLESS = new Map([
  ['command', '"true"'],
  ['url', '"about:blank"'],
]);

/** Anywhere in the header, since a hook can be an alias of something under another key. */
function disarming(head: string, { entries = [], items = [] }: YamlNode): Edit[] {
  return [
    ...items.flatMap((item) => disarming(head, item)),
    ...entries.flatMap((entry) => {
      const { name, node } = entry;
      const harmless = isString(node.value) && HARMLESS.get(name);
      if (!harmless) return disarming(head, node);
      return replace(afterColon(head, entry), ` ${node.prefix ? `${textIn(head, node.prefix)} ` : ''}${harmless}`);
    }),
  ];
}

/**
 * Flags already switch hooks and servers off. In case a release ignores them, the copy also has nothing to start:
 * hooks keep their shape, since that decides whether the agent loads, but not what they run.
 */
function defused({ markdown }: Definition): Buffer {
  const source = markdown?.source as Source;
  const edits = (markdown?.header?.root?.entries ?? []).flatMap(({ node }) => disarming(source.head, node));
  const bytes = edits.length > 0 ? source.encode(applyEdits(source.text(), edits)) : Buffer.from(source.bytes);
  // Latin-1 maps bytes to characters one to one, so the file's encoding survives whatever it is.
  return Buffer.from(bytes.toString('latin1').replace(/mcpServers|\bobserver(?=:)/g, 'x$&'), 'latin1');
}

function settingsFor(session: Session): object {
  const settings = session.settings();
  return {
    ...Object.fromEntries(COPIED_SETTINGS.map((key) => [key, settings.get(key)?.value])),
    env: Object.fromEntries(COPIED_VARIABLES.map((name) => [name, settings.variable(name)?.value])),
    permissions: { deny: settings.rules.all.filter(({ kind }) => kind === 'deny').map(({ text }) => text) },
  };
}

/** Only the keys that decide which agents load. A manifest that does not parse stays one. */
function manifestFor({ plugin, root }: AgentTree): string {
  if (!plugin) return JSON.stringify({ name: pluginNameFor(root) });
  const declared = plugin.manifest ? plugin.manifest.document.value : { name: plugin.name };
  if (!isRecord(declared)) return '{';
  const { name, version, description, agents } = declared;
  const listed = plugin.entries().flatMap(({ fault, text }) => (fault === 'outside' ? [] : text));
  const isListed = agents !== undefined || plugin.fault() === 'invalid-agents';
  return JSON.stringify({ name, version, description, agents: isListed ? listed : undefined });
}

/** A copy has no marketplace entry to add files to `agents/`, so they are moved there, which keeps their ids. */
function placeIn({ root, plugin }: AgentTree, file: string): string {
  const isAdded = plugin?.loadsAgentsFolder && !isInside(file, plugin.agentsFolder);
  return isAdded ? path.join('agents', path.basename(file)) : path.relative(root, file);
}

const freePath = (file: string): string =>
  fs.existsSync(file) ? freePath(path.join(path.dirname(file), `_${path.basename(file)}`)) : file;

/** Plugins are copied and passed with `--plugin-dir`, which would load one that its marketplace or settings keep out. */
function loadsAsItsCopyWould({ plugin }: AgentTree, { plugins }: Session): boolean {
  const fault = plugin?.fault();
  return fault !== 'invalid-listing' && fault !== 'two-manifests' && !(plugin && plugins.standingOf(plugin)?.refusal);
}

export function layOutStage(root: string, { session, trees }: Stage): Staged {
  const write = (file: string, content: string | Uint8Array) => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  };
  const world = {
    pluginDir: [] as string[],
    addDir: [] as string[],
    agents: undefined as string | undefined,
    model: session.machine.world.model,
  };
  const originals = new Map<string, string>();
  let cwd = path.join(root, 'project');

  for (const [index, tree] of trees.toReversed().entries()) {
    const { definitions } = tree.content();
    let folder = path.join(root, `tree-${index}`);
    if (definitions.length === 0) continue;
    if (tree.scope === 'flag') {
      const inert = (definition: Definition) => ({
        ...sdkDefinition(definition),
        hooks: undefined,
        mcpServers: undefined,
        observer: undefined,
      });
      world.agents = JSON.stringify(
        Object.fromEntries(definitions.map((definition) => [definition.id, inert(definition)])),
      );
      continue;
    }
    if (tree.scope === 'plugin') {
      world.pluginDir.push(folder);
      write(path.join(folder, MANIFEST_FOLDER, 'plugin.json'), manifestFor(tree));
      if (!tree.plugin) folder = path.join(folder, 'agents');
    } else {
      if (tree.scope === 'add-dir') world.addDir.push(folder);
      else if (tree.scope === 'user' && !tree.isLoose) folder = path.join(root, 'home');
      else folder = cwd = path.join(cwd, 'nearer');
      folder = path.join(folder, '.claude', 'agents');
    }
    for (const definition of definitions.filter(({ document }) => document.source.bytes.length > 0)) {
      const copy = freePath(path.join(folder, placeIn(tree, definition.path)));
      write(copy, defused(definition));
      originals.set(copy, definition.path);
    }
  }
  write(path.join(cwd, '.claude', 'settings.json'), JSON.stringify(settingsFor(session)));
  const args = [
    ...world.pluginDir.flatMap((folder) => ['--plugin-dir', folder]),
    ...world.addDir.flatMap((folder) => ['--add-dir', folder]),
    ...(world.agents ? ['--agents', world.agents] : []),
    ...(world.model ? [`--model=${world.model}`] : []),
    ...['--settings', JSON.stringify({ disableAllHooks: true }), '--strict-mcp-config'],
  ];
  return { cwd, world, args, originals };
}
