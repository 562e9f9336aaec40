import { child, isInside } from '../../host/paths.ts';
import { BUILT_IN_AGENTS } from '../../spec/release.ts';
import { once, remember } from '../../text/values.ts';
import { repositoryRoot } from '../load/catalogue.ts';
import { amended } from '../load/definition.ts';
import type { Plugin } from '../load/plugin.ts';
import { AgentTree } from '../load/tree.ts';
import type { Machine } from './machine.ts';
import { bareName, type Claim, Names } from './names.ts';
import { Plugins } from './plugins.ts';
import type { Server } from './servers.ts';
import { SessionServers } from './session-servers.ts';
import { type Setting, Settings } from './settings.ts';
import { readLayers } from './settings-layers.ts';
import { configSkills, type Skill, SkillIndex } from './skills.ts';

const dotClaude = (folder: string): string => child(folder, '.claude');

/** What Claude Code sees when it is started in one folder. Each part is read when first asked for. */
export class Session {
  readonly machine: Machine;
  readonly cwd: string;
  readonly projectFolders: string[];
  readonly repositoryRoot?: string;
  /** Highest precedence first. Plugins are apart, since their ids cannot clash with these. */
  readonly trees: AgentTree[];
  readonly plugins: Plugins;
  readonly mcp: SessionServers;

  readonly settings = once(() => {
    const { cwd, machine, projectFolders } = this;
    const project = projectFolders.length > 0 ? { cwd, root: this.repositoryRoot ?? cwd } : undefined;
    return new Settings(readLayers(machine, project), machine.host.env);
  });

  readonly skills = once(() => {
    const { loader, host, userFolder, readsUser, addedFolders } = this.machine;
    const folders = [
      dotClaude(host.managedFolder),
      ...(readsUser ? [userFolder] : []),
      ...[...this.projectFolders, ...addedFolders].map(dotClaude),
    ];
    return new SkillIndex(folders.flatMap((folder) => configSkills(loader, folder)));
  });

  constructor(machine: Machine, cwd: string) {
    this.machine = machine;
    this.cwd = cwd;
    const { catalogue, host, flagTree, addedFolders, userFolder, readsUser } = machine;
    this.projectFolders = catalogue.projectFolders(cwd);
    this.repositoryRoot = repositoryRoot(host, cwd);
    const place = { cwd, root: this.repositoryRoot ?? cwd, projectFolders: this.projectFolders };
    this.plugins = new Plugins(machine, place, () => this.settings());
    this.mcp = new SessionServers(machine, place, this.plugins, () => this.settings());
    const added = addedFolders.filter((folder) => !this.projectFolders.includes(folder)).reverse();
    this.trees = [
      catalogue.tree(dotClaude(host.managedFolder), 'managed'),
      ...(flagTree ? [flagTree] : []),
      ...this.projectFolders.map((folder) => catalogue.tree(dotClaude(folder), 'project')),
      ...[...new Set(added)].map((folder) => this.addedTree(folder)),
      ...(readsUser ? [catalogue.tree(userFolder, 'user')] : []),
    ];
  }

  private readonly loadedNames = once(
    () =>
      new Names(
        this.trees.filter((tree) => !this.barOnTree(tree)),
        this.plugins.trees,
      ),
  );

  /** The managed setting that keeps all of a folder's agents from loading. */
  barOnTree({ scope, isLoose }: AgentTree): Setting | undefined {
    const isCustomisation = !isLoose && (scope === 'project' || scope === 'add-dir' || scope === 'user');
    return isCustomisation ? this.settings().pluginOnly('agents') : undefined;
  }

  /** The names that load here, or, given a tree that does not, that tree's own. */
  names(tree?: AgentTree): Names {
    const loaded = this.loadedNames();
    return !tree || loaded.has(tree) ? loaded : new Names([tree]);
  }

  /** The custom agent that answers to an exact id here. */
  find(id: string): Claim | undefined {
    return this.names().winner(id);
  }

  /** The MCP servers that connect. `own` is the plugin that the asking agent is in. */
  servers(own?: Plugin): Map<string, Server> {
    return this.mcp.connected(own);
  }

  findSkill(name: string, own?: Plugin): Skill | undefined {
    let found = this.skills().find(name);
    const plugins = found ? [] : [...this.plugins.beside(own), ...this.plugins.nearby()];
    // The plugin that a name starts with comes first, so that the others' skills need not be read.
    for (const plugin of [...plugins.filter((it) => name.startsWith(`${it.name}:`)), ...plugins]) {
      found ??= this.machine.skillsOf(plugin).find(name);
    }
    return found;
  }

  skillNames(own?: Plugin): string[] {
    const indexes = [this.skills(), ...this.plugins.beside(own).map((plugin) => this.machine.skillsOf(plugin))];
    return indexes.flatMap(({ skills }) => skills.map(({ name }) => name));
  }

  /** In a trusted project, an untrusted folder's agent may not take the name of a built-in, personal or plugin agent. */
  private addedTree(folder: string): AgentTree {
    const { catalogue, world, userFolder, readsUser } = this.machine;
    const tree = catalogue.tree(dotClaude(folder), 'add-dir');
    const project = this.repositoryRoot ?? this.cwd;
    const isTrusted = (it: string) => this.machine.stateOfFolder(it)?.hasTrustDialogAccepted === true;
    if (world.untrusted || !isTrusted(project) || isInside(folder, project) || isTrusted(folder)) return tree;
    const others = [...this.plugins.trees(), ...(readsUser ? [catalogue.tree(userFolder, 'user')] : [])];
    const ids = [...BUILT_IN_AGENTS, ...others.flatMap((other) => [...other.byId().keys()])];
    const taken = new Set(ids.map((id) => bareName(id).toLowerCase()));
    const { definitions, ...rest } = tree.content();
    const judged = definitions.map((it) =>
      !it.skipped && taken.has(it.id.toLowerCase()) ? amended(it, { skipped: { kind: 'untrusted-namesake' } }) : it,
    );
    return new AgentTree('add-dir', tree.root, () => ({ ...rest, definitions: judged }));
  }

  /** Whether the user has let this project's CLAUDE.md import files from outside the folder that it starts in. */
  allowsExternalImports(): boolean {
    return this.machine.stateOfFolder(this.repositoryRoot ?? this.cwd)?.hasClaudeMdExternalIncludesApproved === true;
  }
}

const sessions = new WeakMap<Machine, Map<string, Session>>();

export function sessionIn(machine: Machine, folder: string): Session {
  const byFolder = remember(sessions, machine, () => new Map());
  return remember(byFolder, folder, () => new Session(machine, folder));
}
