import type { Host } from '../host/host.ts';
import { foldersHolding, isInsideAny } from '../host/paths.ts';
import { once } from '../text/values.ts';
import type { Agent } from './agent.ts';
import { Machine } from './context/machine.ts';
import type { Session } from './context/session.ts';
import { affectedBy } from './discover/affected.ts';
import { Finder, type FoundCollection, type SearchRequest } from './discover/finder.ts';
import { expandArguments, type NamedPath } from './discover/paths.ts';
import { rejectFruitless, type Selection, select } from './discover/selection.ts';
import { type ContextFile, type DefinitionCache, Loader } from './load/loader.ts';
import type { AgentTree } from './load/tree.ts';
import { type Exclusion, type Known, NOTHING_KNOWN, type World } from './world.ts';

export interface Commit {
  /** Every file that it adds, changes or deletes. */
  files: readonly string[];
  departures(after: Workspace): Departure[];
}

/** An agent whose file a commit deletes, or no longer defines under that id. Another file may still define the id. */
export interface Departure {
  /** As it was before the commit. */
  agent: Agent;
  /** The id that its file has now. */
  renamedTo?: string;
}

export interface WorkspaceRequest extends SearchRequest {
  host: Host;
  /** Files, folders and globs. None means everything at and below the working directory, and up to the root. */
  paths?: readonly string[];
  /** The paths are a batch of changed files: pass over any that is unrelated, and add the agents that they affect. */
  skipUnrelated?: boolean;
  /** A commit to judge, in place of `paths`. */
  commit?: Commit;
  /** Whether a change to this file can change every finding. */
  isConfiguration?(file: string): boolean;
  world?: World;
  known?: Known;
  /** The paths need not hold agents, as on one side of a comparison. */
  mayFindNothing?: boolean;
  /** False finds nothing to report on, for callers that want only what loads here. */
  searches?: boolean;
  cache?: DefinitionCache;
}

/** Everything that one run reads. Naming paths narrows what is reported, never what it is judged against. */
export interface Workspace {
  machine: Machine;
  /** Claude Code started in the working directory. */
  here: Session;
  /** The trees to report on, each with the session it is judged in. */
  subjects: ReadonlyMap<AgentTree, Session>;
  marketplaces: ReadonlySet<ContextFile>;
  /** The definitions to report on. */
  agents: Agent[];
  /** Named files and folders; undefined when none were named. */
  named?: string[];
  /** Named files that have nothing to do with agents. */
  passedOver: string[];
  /** Named files and folders that the configuration ignores. */
  ignored: { path: string; by: Exclusion }[];
  /** Folders of agent files that Claude Code does not load, largest first. */
  collections(): FoundCollection[];
  /** The run is in the home folder, and searched no further than the personal agents. */
  isPersonalOnly: boolean;
  isReported(path: string): boolean;
  /** The agents that the commit being judged renames or deletes; none when the run is not about a commit. */
  departures(): Departure[];
}

/** Adds what the changed files bear on: all agents for the configuration, and for settings those that run under them. */
function selectAffected(finder: Finder, selection: Selection, named: NamedPath[], request: WorkspaceRequest): void {
  const changed = named.flatMap(({ paths }) => paths);
  const isReconfigured = changed.some((file) => request.isConfiguration?.(file));
  const isAffected = isReconfigured ? () => true : affectedBy(changed);
  if (!isAffected) return;
  finder.addEverything();
  if (isReconfigured) selection.folders.add(finder.subjects.here.repositoryRoot ?? finder.subjects.here.cwd);
  for (const [tree, session] of finder.subjects.trees) {
    if (!isAffected(tree, session)) continue;
    for (const { path } of tree.content().definitions) if (!request.exclusionOf?.(path)) selection.files.add(path);
  }
  selection.passedOver = selection.passedOver.filter((file) => !request.isConfiguration?.(file));
}

export function openWorkspace(request: WorkspaceRequest): Workspace {
  const { host, paths = [], world = {}, commit, skipUnrelated = false, exclusionOf = () => undefined } = request;
  // A commit's files that lead nowhere are of no interest to the user, like those that a glob happens to match.
  const named = commit
    ? [{ argument: '', paths: [...commit.files], isGlob: true }]
    : expandArguments(host, paths, skipUnrelated);
  const loader = new Loader(host, request.cache);
  const machine = new Machine(loader, world, request.known ?? NOTHING_KNOWN);
  const finder = new Finder(machine, request);
  const selection = select(finder, host, named, skipUnrelated);
  if (skipUnrelated) selectAffected(finder, selection, named, request);
  const personal = world.user ? finder.addPersonal() : [];
  if (named.length === 0 && request.searches !== false) finder.addEverything();

  const folders = new Set([...selection.folders, ...personal.map(({ root }) => root)]);
  const isSelected = (path: string) => selection.files.has(path) || isInsideAny(path, folders);
  const isReported = (path: string) => (named.length === 0 || isSelected(path)) && !exclusionOf(path);
  const agents = [...finder.subjects.trees].flatMap(([tree, session]) =>
    tree
      .content()
      .definitions.filter(({ path }) => isReported(path))
      .map((definition) => ({ definition, tree, session })),
  );
  // An exception can bring back a part of an ignored folder.
  const reported = once(() => foldersHolding(agents.map(({ definition }) => definition.path)));
  const ignored = [...selection.files, ...selection.folders].flatMap((path) => {
    const by = exclusionOf(path);
    return by && !reported().has(path) ? { path, by } : [];
  });
  if (!skipUnrelated && !request.mayFindNothing)
    rejectFruitless(finder, named, selection, new Set(ignored.map(({ path }) => path)));
  const workspace: Workspace = {
    machine,
    here: finder.subjects.here,
    subjects: finder.subjects.trees,
    marketplaces: finder.subjects.marketplaces,
    agents,
    named: named.length === 0 ? undefined : [...selection.files, ...selection.folders],
    passedOver: selection.passedOver,
    ignored,
    collections: once(() => finder.collections()),
    isPersonalOnly: finder.isPersonalOnly,
    isReported,
    departures: once(() => commit?.departures(workspace) ?? []),
  };
  // The callers of an agent that a commit takes away can be anywhere.
  if (workspace.departures().length > 0) finder.addEverything();
  return workspace;
}
