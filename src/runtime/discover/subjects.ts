import { child, isInside } from '../../host/paths.ts';
import { remember } from '../../text/values.ts';
import type { Machine } from '../context/machine.ts';
import { type Session, sessionIn } from '../context/session.ts';
import { repositoryRoot } from '../load/catalogue.ts';
import type { ContextFile } from '../load/loader.ts';
import type { Plugin } from '../load/plugin.ts';
import type { AgentTree } from '../load/tree.ts';
import type { AgentFolder } from '../world.ts';
import { DeclaredPlugins } from './declared.ts';
import { configuredTree, looseTree } from './loose.ts';

/** The trees to report on, each with the session it is judged in. */
export class Subjects {
  readonly machine: Machine;
  readonly here: Session;
  readonly trees = new Map<AgentTree, Session>();
  readonly marketplaces = new Set<ContextFile>();
  readonly declared: DeclaredPlugins;
  /** The configuration's `agentFolders`. */
  readonly configured: AgentTree[];
  private readonly looseTrees = new Map<string, AgentTree>();

  constructor(machine: Machine, agentFolders: readonly AgentFolder[] = []) {
    this.machine = machine;
    this.here = sessionIn(machine, machine.host.cwd);
    this.configured = agentFolders.map((folder) => configuredTree(machine.loader, folder));
    this.declared = new DeclaredPlugins(machine.catalogue);
  }

  /** A place at or above the working directory is judged from there; any other as if Claude Code started in it. */
  sessionFor(folder: string): Session {
    return this.here.projectFolders.includes(folder) ? this.here : sessionIn(this.machine, folder);
  }

  /** Plugins and loose files have no project of their own, so their repository stands in for one. */
  sessionAround(folder: string): Session {
    const { host } = this.machine;
    return isInside(folder, host.cwd) ? this.here : this.sessionFor(repositoryRoot(host, folder) ?? host.cwd);
  }

  addProject(folder: string): AgentTree {
    const own = this.machine.catalogue.tree(child(folder, '.claude'), 'project');
    const loadedHere = this.here.trees.find(({ root }) => root === own.root);
    const tree = loadedHere ?? own;
    this.trees.set(tree, loadedHere ? this.here : this.sessionFor(folder));
    return tree;
  }

  addPlugin(plugin: Plugin): AgentTree {
    const session = this.sessionAround(plugin.root);
    const tree = session.plugins.treeOf(plugin);
    this.trees.set(tree, session);
    return tree;
  }

  looseTree(root: string): AgentTree {
    return remember(this.looseTrees, root, () => looseTree(this.machine.loader, root));
  }

  addLoose(tree: AgentTree): AgentTree {
    this.trees.set(tree, this.sessionAround(tree.root));
    return tree;
  }

  addPluginsIn(folder: string): AgentTree[] {
    const marketplace = this.machine.catalogue.marketplace(folder);
    if (marketplace) this.marketplaces.add(marketplace.file);
    return this.declared.in(folder).map((plugin) => this.addPlugin(plugin));
  }

  addPlacesIn(folder: string): void {
    this.addProject(folder);
    this.addPluginsIn(folder);
  }

  addUserTree(): AgentTree[] {
    const trees = this.here.trees.filter(({ scope }) => scope === 'user');
    for (const tree of trees) this.trees.set(tree, this.here);
    return trees;
  }
}
