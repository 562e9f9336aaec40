import path from 'node:path';
import { child, foldersHolding, isInside } from '../../host/paths.ts';
import { asList, remember } from '../../text/values.ts';
import type { Machine } from '../context/machine.ts';
import type { Session } from '../context/session.ts';
import { repositoryRoot } from '../load/catalogue.ts';
import type { AgentTree } from '../load/tree.ts';
import { callersBeside, projectOfCaller } from '../references/callers.ts';
import { agentsFolderAbove, isOfAnotherKind, looksLikeAgent, looseTree } from './loose.ts';
import type { Subjects } from './subjects.ts';
import { pathAmong, pathsOf } from './tree-paths.ts';

const CONTEXT_FILE =
  /(?:^|[\\/])(?:\.claude[\\/]settings(?:\.local)?|\.mcp|\.claude-plugin[\\/](?:plugin|marketplace))\.json$/;
const IN_CONFIG_FOLDER = /^(.*)[\\/]\.claude[\\/](?:sub[-_]?)?agents?(?:[\\/]|$)/i;

/** Finds the trees that a named path belongs to, and makes them subjects. */
export class Placer {
  private readonly machine: Machine;
  private readonly subjects: Subjects;
  private readonly namedTogether = new Map<string, AgentTree>();
  private readonly callerPaths = new Map<AgentTree, Set<string>>();

  constructor(subjects: Subjects) {
    this.machine = subjects.machine;
    this.subjects = subjects;
  }

  /**
   * Returns the path by which the file is known, or undefined if it has nothing to do with agents.
   * With `onlyInAgentFolders`, looking like an agent is not enough.
   */
  addFile(file: string, namedIn: (folder: string) => string[], onlyInAgentFolders: boolean): string | undefined {
    const { subjects } = this;
    const { host, loader } = this.machine;
    const owners = this.addOwnersOf(file);
    if (owners.length > 0) return pathAmong(host, owners, file);
    if (CONTEXT_FILE.test(file)) {
      const folder = path.dirname(file);
      subjects.addPlacesIn(path.basename(folder).startsWith('.claude') ? path.dirname(folder) : folder);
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
      const tree = subjects.looseTree(folder);
      const holdsAgents = tree.content().definitions.some(({ markdown }) => markdown && looksLikeAgent(markdown));
      if (holdsAgents) subjects.addLoose(tree);
      return holdsAgents ? file : undefined;
    }
    if (onlyInAgentFolders || !looksLikeAgent(loader.markdown(file))) return undefined;
    // Files that were named one by one can clash only with each other.
    const parent = path.dirname(file);
    const siblings = () => namedIn(parent).filter((it) => it.endsWith('.md') && looksLikeAgent(loader.markdown(it)));
    subjects.trees.set(
      remember(this.namedTogether, parent, () => looseTree(loader, parent, siblings())),
      subjects.sessionFor(parent),
    );
    return file;
  }

  /** Adds the trees that a file or folder lies in, and returns them. */
  addOwnersOf(target: string): AgentTree[] {
    const { subjects } = this;
    const loadedHere = subjects.here.trees.find(({ root }) => isInside(target, root));
    if (loadedHere) subjects.trees.set(loadedHere, subjects.here);
    const project = loadedHere ? undefined : IN_CONFIG_FOLDER.exec(target)?.[1];
    const configured = subjects.configured.find(({ root }) => isInside(target, root));
    const plugins = [...this.machine.pluginFlags, ...subjects.declared.around(target)].filter(
      (plugin) =>
        isInside(target, plugin.root) &&
        (isInside(target, plugin.agentsFolder) || pathsOf(this.machine.catalogue.treeOf(plugin)).has(target)),
    );
    return [
      ...asList(loadedHere),
      ...asList(project).map((folder) => subjects.addProject(folder || path.sep)),
      ...asList(configured).map((tree) => subjects.addLoose(tree)),
      ...plugins.map((plugin) => subjects.addPlugin(plugin)),
    ];
  }

  /** Adds the trees beside which a file or folder is, or holds, a caller. Returns whether there are any. */
  addCallersAt(target: string): boolean {
    const { subjects } = this;
    const { catalogue, userFolder, pluginFlags } = this.machine;
    const holds = (tree: AgentTree, session: Session) =>
      remember(this.callerPaths, tree, () => foldersHolding(callersBeside(tree, session).map((it) => it.path))).has(
        target,
      );
    const personal = subjects.here.trees.find(({ scope }) => scope === 'user' && isInside(target, userFolder));
    const project = isInside(target, userFolder) ? undefined : projectOfCaller(target);
    const plugins = [...pluginFlags, ...subjects.declared.around(target)].filter(({ root }) => isInside(target, root));
    const added = [
      ...(personal && holds(personal, subjects.here) ? subjects.addUserTree() : []),
      ...asList(project)
        .filter((folder) => holds(catalogue.tree(child(folder, '.claude'), 'project'), subjects.sessionFor(folder)))
        .map((folder) => subjects.addProject(folder)),
      ...plugins
        .filter((plugin) => holds(catalogue.treeOf(plugin), subjects.sessionAround(plugin.root)))
        .map((plugin) => subjects.addPlugin(plugin)),
    ];
    return added.length > 0;
  }

  /** A file that an agents folder above it links to. */
  private addLinkTo(file: string): string | undefined {
    const { catalogue, host } = this.machine;
    const realPath = host.realPath(file);
    for (const folder of catalogue.projectFolders(path.dirname(file))) {
      const linkedFrom = catalogue.tree(child(folder, '.claude'), 'project').content().linked.get(realPath);
      if (linkedFrom && this.subjects.addProject(folder)) return linkedFrom;
    }
    return undefined;
  }
}
