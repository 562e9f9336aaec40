import path from 'node:path';
import { child, foldersHolding, inPathOrder, isInside } from '../../host/paths.ts';
import { differOnlyInCase } from '../../host/spelling.ts';
import { asList, once, remember } from '../../text/values.ts';
import type { Machine } from '../context/machine.ts';
import { type Session, sessionIn } from '../context/session.ts';
import { repositoryRoot } from '../load/catalogue.ts';
import type { ContextFile } from '../load/loader.ts';
import type { Plugin } from '../load/plugin.ts';
import type { AgentTree } from '../load/tree.ts';
import { callersBeside, INSTRUCTION_FILES, projectOfCaller } from '../references/callers.ts';
import type { AgentFolder, Exclusion } from '../world.ts';
import { type Collection, findCollections } from './collections.ts';
import { DeclaredPlugins } from './declared.ts';
import { agentsFolderAbove, configuredTree, isOfAnotherKind, looksLikeAgent, looseTree } from './loose.ts';
import { type Found, scan } from './scan.ts';
import { pathAmong, pathsOf } from './tree-paths.ts';

const CONTEXT_FILE =
  /(?:^|[\\/])(?:\.claude[\\/]settings(?:\.local)?|\.mcp|\.claude-plugin[\\/](?:plugin|marketplace))\.json$/;
const IN_CONFIG_FOLDER = /^(.*)[\\/]\.claude[\\/](?:sub[-_]?)?agents?(?:[\\/]|$)/i;

export interface SearchRequest {
  agentFolders?: readonly AgentFolder[];
  exclusionOf?(path: string): Exclusion | undefined;
  /** Whether a folder need not be searched. */
  isPruned?(folder: string): boolean;
}

export interface FoundCollection extends Collection {
  isChecked: boolean;
}

const hasContent = (tree: AgentTree): boolean => tree.content().definitions.length + tree.content().strays.length > 0;

/** Gathers the trees to report on, each with the session it is judged in. */
export class Finder {
  private readonly machine: Machine;
  private readonly request: SearchRequest;
  readonly subjects = new Map<AgentTree, Session>();
  readonly marketplaces = new Set<ContextFile>();
  /** The named folders that hold skills, commands or other files that can call agents. */
  readonly callerFolders = new Set<string>();
  readonly here: Session;
  /** In the home folder, the personal agents were taken and nothing was searched. */
  isPersonalOnly = false;
  private adopted?: Collection[];
  private readonly scans: Found[] = [];
  private readonly declared: DeclaredPlugins;
  private readonly configured: AgentTree[];
  private readonly looseTrees = new Map<string, AgentTree>();
  private readonly callerPaths = new Map<AgentTree, Set<string>>();

  constructor(machine: Machine, request: SearchRequest) {
    this.machine = machine;
    this.request = request;
    this.here = sessionIn(machine, machine.host.cwd);
    this.configured = (request.agentFolders ?? []).map((folder) => configuredTree(machine.loader, folder));
    this.declared = new DeclaredPlugins(machine.catalogue);
  }

  /** What a run without arguments covers. */
  addEverything(): void {
    const { host, world } = this.machine;
    for (const tree of this.here.trees) {
      if (tree.scope !== 'managed' && (tree.scope !== 'user' || world.user)) this.subjects.set(tree, this.here);
    }
    for (const plugin of this.machine.pluginFlags) this.subjects.set(this.here.plugins.treeOf(plugin), this.here);
    for (const plugin of this.here.plugins.nearby()) if (isInside(host.cwd, plugin.root)) this.addPlugin(plugin);
    for (const tree of this.configured) this.addLoose(tree);
    this.isPersonalOnly = this.isAtHome() && this.addUserTree().some(hasContent);
    if (this.isPersonalOnly) return;
    this.addAllBelow(host.cwd);
    if ([...this.subjects.keys()].some(hasContent)) return;
    this.adopted = this.collectionsFound(true);
    const files = this.adopted.flatMap((collection) => collection.files).sort(inPathOrder);
    if (files.length > 0) this.addLoose(looseTree(this.machine.loader, host.cwd, files));
  }

  /** The collections in what was searched. They are checked only where nothing would load. */
  collections(): FoundCollection[] {
    const isChecked = this.adopted !== undefined;
    return (this.adopted ?? this.collectionsFound(false)).map((collection) => ({ ...collection, isChecked }));
  }

  /** The personal agents, and the plugins that are installed or in a skills folder. */
  addPersonal(): AgentTree[] {
    const { plugins } = this.here;
    const found = plugins.found().filter(({ origin }) => origin !== 'flag');
    const personal = [...this.addUserTree(), ...found.map((it) => plugins.treeOf(it.plugin))];
    for (const tree of personal) this.subjects.set(tree, this.here);
    return personal;
  }

  addFolder(folder: string): void {
    if (this.addOwnersOf(folder).length > 0) return;
    if (this.addCallersAt(folder)) this.callerFolders.add(folder);
    if (this.addAllBelow(folder) || this.callerFolders.has(folder)) return;
    const top = repositoryRoot(this.machine.host, folder) ?? folder;
    this.addLoose(this.looseTree(agentsFolderAbove(child(folder, 'any.md'), top) ?? folder));
  }

  /**
   * Returns the path by which the file is known, or undefined if it has nothing to do with agents.
   * With `onlyInAgentFolders`, looking like an agent is not enough.
   */
  addFile(file: string, namedIn: (folder: string) => string[], onlyInAgentFolders: boolean): string | undefined {
    const { host, loader } = this.machine;
    const owners = this.addOwnersOf(file);
    if (owners.length > 0) return pathAmong(host, owners, file);
    if (CONTEXT_FILE.test(file)) {
      const folder = path.dirname(file);
      this.addPlacesIn(path.basename(folder).startsWith('.claude') ? path.dirname(folder) : folder);
      return file;
    }
    if (/\.(?:md|json)$/.test(file) && this.addCallersAt(file)) return file;
    if (!file.endsWith('.md')) return undefined;
    const linkedFrom = this.addLinkTo(file);
    if (linkedFrom) return linkedFrom;

    const top = repositoryRoot(host, path.dirname(file)) ?? (isInside(file, host.cwd) ? host.cwd : path.dirname(file));
    if (isOfAnotherKind(file, top)) return undefined;
    const folder = agentsFolderAbove(file, top);
    if (folder) {
      const tree = this.looseTree(folder);
      const holdsAgents = tree.content().definitions.some(({ markdown }) => markdown && looksLikeAgent(markdown));
      if (holdsAgents) this.addLoose(tree);
      return holdsAgents ? file : undefined;
    }
    if (onlyInAgentFolders || !looksLikeAgent(loader.markdown(file))) return undefined;
    // Files that were named one by one can clash only with each other.
    const parent = path.dirname(file);
    const siblings = () => namedIn(parent).filter((it) => it.endsWith('.md') && looksLikeAgent(loader.markdown(it)));
    this.subjects.set(
      remember(this.looseTrees, `named:${parent}`, () => looseTree(loader, parent, siblings())),
      this.sessionFor(parent),
    );
    return file;
  }

  /** A place at or above the working directory is judged from there; any other as if Claude Code started in it. */
  private sessionFor(folder: string): Session {
    return this.here.projectFolders.includes(folder) ? this.here : sessionIn(this.machine, folder);
  }

  /** Plugins and loose files have no project of their own, so their repository stands in for one. */
  private sessionAround(folder: string): Session {
    const { host } = this.machine;
    return isInside(folder, host.cwd) ? this.here : this.sessionFor(repositoryRoot(host, folder) ?? host.cwd);
  }

  private addProject(folder: string): AgentTree {
    const own = this.machine.catalogue.tree(child(folder, '.claude'), 'project');
    const loadedHere = this.here.trees.find(({ root }) => root === own.root);
    const tree = loadedHere ?? own;
    this.subjects.set(tree, loadedHere ? this.here : this.sessionFor(folder));
    return tree;
  }

  private addPlugin(plugin: Plugin): AgentTree {
    const session = this.sessionAround(plugin.root);
    const tree = session.plugins.treeOf(plugin);
    this.subjects.set(tree, session);
    return tree;
  }

  private looseTree(root: string): AgentTree {
    return remember(this.looseTrees, root, () => looseTree(this.machine.loader, root));
  }

  private addLoose(tree: AgentTree): AgentTree {
    this.subjects.set(tree, this.sessionAround(tree.root));
    return tree;
  }

  private addPluginsIn(folder: string): AgentTree[] {
    const marketplace = this.machine.catalogue.marketplace(folder);
    if (marketplace) this.marketplaces.add(marketplace.file);
    return this.declared.in(folder).map((plugin) => this.addPlugin(plugin));
  }

  private addPlacesIn(folder: string): void {
    this.addProject(folder);
    this.addPluginsIn(folder);
  }

  /** Returns whether any agents are there. */
  private addAllBelow(folder: string): boolean {
    const { host, userFolder } = this.machine;
    const found = scan(host, folder, (it) => it === userFolder || this.request.isPruned?.(it) === true);
    this.scans.push(found);
    const instructed = [...found.markdown].filter(
      ([at, names]) => INSTRUCTION_FILES.some((name) => names.includes(name)) && path.basename(at) !== '.claude',
    );
    const isProjectFolder = folder !== userFolder && differOnlyInCase(path.basename(folder), '.claude');
    const trees = [
      ...this.declared.below(folder).map((plugin) => this.addPlugin(plugin)),
      ...this.configured.filter(({ root }) => isInside(root, folder)).map((tree) => this.addLoose(tree)),
      ...(isProjectFolder ? [this.addProject(path.dirname(folder))] : []),
      ...found.projects.map((project) => this.addProject(project)),
      ...instructed.map(([project]) => this.addProject(project)),
      ...found.pluginHomes.flatMap((home) => this.addPluginsIn(home)),
      ...(folder === host.home || folder === userFolder ? this.addUserTree() : []),
    ];
    return trees.some((tree) => tree.plugin || hasContent(tree));
  }

  private addUserTree(): AgentTree[] {
    const trees = this.here.trees.filter(({ scope }) => scope === 'user');
    for (const tree of trees) this.subjects.set(tree, this.here);
    return trees;
  }

  /** A home folder that is not a repository holds far too much to search. */
  private isAtHome(): boolean {
    const { host, userFolder } = this.machine;
    if (host.cwd === host.home) return !this.here.repositoryRoot;
    return host.cwd === userFolder || isInside(host.cwd, child(userFolder, 'agents'));
  }

  private collectionsFound(readsAll: boolean): Collection[] {
    const checked = once(() => {
      const contents = [...this.subjects.keys()].map((tree) => tree.content());
      const paths = contents.flatMap(({ definitions, strays }) => [...definitions, ...strays]).map((it) => it.path);
      return new Set([...paths, ...contents.flatMap(({ linked }) => [...linked.keys()])]);
    });
    const isCandidate = (file: string) => !checked().has(file) && !this.request.exclusionOf?.(file);
    return this.scans.flatMap((found) => findCollections(this.machine.host, found, { isCandidate, readsAll }));
  }

  /** Adds the trees that a file or folder lies in, and returns them. */
  private addOwnersOf(target: string): AgentTree[] {
    const loadedHere = this.here.trees.find(({ root }) => isInside(target, root));
    if (loadedHere) this.subjects.set(loadedHere, this.here);
    const project = loadedHere ? undefined : IN_CONFIG_FOLDER.exec(target)?.[1];
    const configured = this.configured.find(({ root }) => isInside(target, root));
    const plugins = [...this.machine.pluginFlags, ...this.declared.around(target)].filter(
      (plugin) =>
        isInside(target, plugin.root) &&
        (isInside(target, plugin.agentsFolder) || pathsOf(this.machine.catalogue.treeOf(plugin)).has(target)),
    );
    return [
      ...asList(loadedHere),
      ...asList(project).map((folder) => this.addProject(folder || path.sep)),
      ...asList(configured).map((tree) => this.addLoose(tree)),
      ...plugins.map((plugin) => this.addPlugin(plugin)),
    ];
  }

  /** Adds the trees beside which a file or folder is, or holds, a caller. Returns whether there are any. */
  private addCallersAt(target: string): boolean {
    const { catalogue, userFolder, pluginFlags } = this.machine;
    const holds = (tree: AgentTree, session: Session) =>
      remember(this.callerPaths, tree, () => foldersHolding(callersBeside(tree, session).map((it) => it.path))).has(
        target,
      );
    const personal = this.here.trees.find(({ scope }) => scope === 'user' && isInside(target, userFolder));
    const project = isInside(target, userFolder) ? undefined : projectOfCaller(target);
    const plugins = [...pluginFlags, ...this.declared.around(target)].filter(({ root }) => isInside(target, root));
    const added = [
      ...(personal && holds(personal, this.here) ? this.addUserTree() : []),
      ...asList(project)
        .filter((folder) => holds(catalogue.tree(child(folder, '.claude'), 'project'), this.sessionFor(folder)))
        .map((folder) => this.addProject(folder)),
      ...plugins
        .filter((plugin) => holds(catalogue.treeOf(plugin), this.sessionAround(plugin.root)))
        .map((plugin) => this.addPlugin(plugin)),
    ];
    return added.length > 0;
  }

  /** A file that an agents folder above it links to. */
  private addLinkTo(file: string): string | undefined {
    const { catalogue, host } = this.machine;
    const realPath = host.realPath(file);
    for (const folder of catalogue.projectFolders(path.dirname(file))) {
      const linkedFrom = catalogue.tree(child(folder, '.claude'), 'project').content().linked.get(realPath);
      if (linkedFrom && this.addProject(folder)) return linkedFrom;
    }
    return undefined;
  }
}
