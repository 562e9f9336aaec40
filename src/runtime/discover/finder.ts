import path from 'node:path';
import { child, inPathOrder, isInside } from '../../host/paths.ts';
import { differOnlyInCase } from '../../host/spelling.ts';
import { once } from '../../text/values.ts';
import type { Machine } from '../context/machine.ts';
import { repositoryRoot } from '../load/catalogue.ts';
import type { AgentTree } from '../load/tree.ts';
import { INSTRUCTION_FILES } from '../references/callers.ts';
import type { AgentFolder, Exclusion } from '../world.ts';
import { type Collection, findCollections } from './collections.ts';
import { agentsFolderAbove, looseTree } from './loose.ts';
import { Placer } from './placer.ts';
import { type Found, scan } from './scan.ts';
import { Subjects } from './subjects.ts';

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

/** Searches folders for the trees to report on. */
export class Finder {
  readonly subjects: Subjects;
  readonly placer: Placer;
  /** The named folders that hold skills, commands or other files that can call agents. */
  readonly callerFolders = new Set<string>();
  /** In the home folder, the personal agents were taken and nothing was searched. */
  isPersonalOnly = false;
  private readonly machine: Machine;
  private readonly request: SearchRequest;
  private adopted?: Collection[];
  private readonly scans: Found[] = [];

  constructor(machine: Machine, request: SearchRequest) {
    this.machine = machine;
    this.request = request;
    this.subjects = new Subjects(machine, request.agentFolders);
    this.placer = new Placer(this.subjects);
  }

  /** What a run without arguments covers. */
  addEverything(): void {
    const { subjects } = this;
    const { host, world } = this.machine;
    for (const tree of subjects.here.trees) {
      if (tree.scope !== 'managed' && (tree.scope !== 'user' || world.user)) subjects.trees.set(tree, subjects.here);
    }
    for (const plugin of this.machine.pluginFlags)
      subjects.trees.set(subjects.here.plugins.treeOf(plugin), subjects.here);
    for (const plugin of subjects.here.plugins.nearby())
      if (isInside(host.cwd, plugin.root)) subjects.addPlugin(plugin);
    for (const tree of subjects.configured) subjects.addLoose(tree);
    this.isPersonalOnly = this.isAtHome() && subjects.addUserTree().some(hasContent);
    if (this.isPersonalOnly) return;
    this.addAllBelow(host.cwd);
    if ([...subjects.trees.keys()].some(hasContent)) return;
    this.adopted = this.collectionsFound(true);
    const files = this.adopted.flatMap((collection) => collection.files).sort(inPathOrder);
    if (files.length > 0) subjects.addLoose(looseTree(this.machine.loader, host.cwd, files));
  }

  /** The collections in what was searched. They are checked only where nothing would load. */
  collections(): FoundCollection[] {
    const isChecked = this.adopted !== undefined;
    return (this.adopted ?? this.collectionsFound(false)).map((collection) => ({ ...collection, isChecked }));
  }

  /** The personal agents, and the plugins that are installed or in a skills folder. */
  addPersonal(): AgentTree[] {
    const { subjects } = this;
    const { plugins } = subjects.here;
    const found = plugins.found().filter(({ origin }) => origin !== 'flag');
    const personal = [...subjects.addUserTree(), ...found.map((it) => plugins.treeOf(it.plugin))];
    for (const tree of personal) subjects.trees.set(tree, subjects.here);
    return personal;
  }

  addFolder(folder: string): void {
    if (this.placer.addOwnersOf(folder).length > 0) return;
    if (this.placer.addCallersAt(folder)) this.callerFolders.add(folder);
    if (this.addAllBelow(folder) || this.callerFolders.has(folder)) return;
    const top = repositoryRoot(this.machine.host, folder) ?? folder;
    this.subjects.addLoose(this.subjects.looseTree(agentsFolderAbove(child(folder, 'any.md'), top) ?? folder));
  }

  /** Returns whether any agents are there. */
  private addAllBelow(folder: string): boolean {
    const { subjects } = this;
    const { host, userFolder } = this.machine;
    const found = scan(host, folder, (it) => it === userFolder || this.request.isPruned?.(it) === true);
    this.scans.push(found);
    const instructed = [...found.markdown].filter(
      ([at, names]) => INSTRUCTION_FILES.some((name) => names.includes(name)) && path.basename(at) !== '.claude',
    );
    const isProjectFolder = folder !== userFolder && differOnlyInCase(path.basename(folder), '.claude');
    const trees = [
      ...subjects.declared.below(folder).map((plugin) => subjects.addPlugin(plugin)),
      ...subjects.configured.filter(({ root }) => isInside(root, folder)).map((tree) => subjects.addLoose(tree)),
      ...(isProjectFolder ? [subjects.addProject(path.dirname(folder))] : []),
      ...found.projects.map((project) => subjects.addProject(project)),
      ...instructed.map(([project]) => subjects.addProject(project)),
      ...found.pluginHomes.flatMap((home) => subjects.addPluginsIn(home)),
      ...(folder === host.home || folder === userFolder ? subjects.addUserTree() : []),
    ];
    return trees.some((tree) => tree.plugin || hasContent(tree));
  }

  /** A home folder that is not a repository holds far too much to search. */
  private isAtHome(): boolean {
    const { host, userFolder } = this.machine;
    if (host.cwd === host.home) return !this.subjects.here.repositoryRoot;
    return host.cwd === userFolder || isInside(host.cwd, child(userFolder, 'agents'));
  }

  private collectionsFound(readsAll: boolean): Collection[] {
    const checked = once(() => {
      const contents = [...this.subjects.trees.keys()].map((tree) => tree.content());
      const paths = contents.flatMap(({ definitions, strays }) => [...definitions, ...strays]).map((it) => it.path);
      return new Set([...paths, ...contents.flatMap(({ linked }) => [...linked.keys()])]);
    });
    const isCandidate = (file: string) => !checked().has(file) && !this.request.exclusionOf?.(file);
    return this.scans.flatMap((found) => findCollections(this.machine.host, found, { isCandidate, readsAll }));
  }
}
