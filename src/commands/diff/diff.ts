import path from 'node:path';
import { nothingFound } from '../../engine/analysis.ts';
import { diskOf, type Options, openProject, type Project } from '../../engine/project.ts';
import { gitHost, namesFiles } from '../../host/git-host.ts';
import type { Host } from '../../host/host.ts';
import { resolvePath } from '../../host/spelling.ts';
import { workingHost } from '../../host/working-host.ts';
import { expandArgument } from '../../runtime/discover/paths.ts';
import type { WorkspaceRequest } from '../../runtime/workspace.ts';
import type { AgentFolder } from '../../runtime/world.ts';
import { UsageError } from '../../text/usage-error.ts';
import { asList } from '../../text/values.ts';
import { type Comparison, compare } from './compare.ts';
import { type Side, Sides } from './sides.ts';

export interface DiffOptions extends Options {
  /** `HEAD` when left out. */
  ref?: string;
}

export interface AgentDiff extends Comparison {
  ref: string;
  commit: string;
}

/** A base whose configuration is missing or broken had none, and the change that mends it must be able to pass. */
function projectAtBase(options: Options): Project {
  try {
    return openProject(options);
  } catch (error) {
    if (error instanceof UsageError) return openProject({ ...options, config: false });
    throw error;
  }
}

const looseFolders = ({ workspace }: Side): AgentFolder[] =>
  [...workspace.subjects.keys()].flatMap(({ isLoose, root, scope }) => (isLoose ? { path: root, scope } : []));

/** Each side is read with both configurations, so that neither can hide an agent that the other shows. */
export function openSides(options: Options, base: Host, now: Host, changed: ReadonlySet<string>): Sides {
  // True of inline JSON too, which names a file on neither side.
  const existedThen = (it: string) => base.kindOf(path.resolve(base.cwd, it)) === now.kindOf(path.resolve(now.cwd, it));
  const after = openProject({ ...options, host: now });
  const before = projectAtBase({
    ...options,
    host: base,
    pluginDir: options.pluginDir?.filter(existedThen),
    addDir: options.addDir?.filter(existedThen),
    mcpConfig: options.mcpConfig?.filter(existedThen),
    agents: asList(options.agents).find(existedThen),
  });
  const paths = (options.paths ?? []).flatMap((argument) => {
    const literal = resolvePath(base, argument);
    return base.kindOf(literal) ? literal : expandArgument(now, argument).paths;
  });
  const [was, is] = [before.config, after.config];
  const sideOf = (project: Project, more: AgentFolder[] = []): Side => {
    const { host } = project;
    const request: Partial<WorkspaceRequest> = {
      // What policy takes on trust is the base's to say.
      known: { ...is.known, serverAccess: was.known.serverAccess },
      agentFolders: [...is.agentFolders, ...was.agentFolders, ...more].filter(
        (it) => host.kindOf(it.path) === 'folder',
      ),
      exclusionOf: (file) => was.exclusionOf(file) && is.exclusionOf(file),
      isPruned: (folder) => was.isPruned(folder) && is.isPruned(folder),
      paths: paths.filter((it) => host.kindOf(it)),
      searches: paths.length === 0,
      mayFindNothing: true,
    };
    return { project, workspace: project.open(request) };
  };
  // A collection is found only where nothing would load, which may be true of one side alone.
  const [old, current] = [sideOf(before), sideOf(after)];
  const widened = (side: Side, other: Side) => {
    const [own, theirs] = [looseFolders(side), looseFolders(other)];
    return theirs.length > 0 && own.length === 0 ? sideOf(side.project, theirs) : side;
  };
  return new Sides(widened(old, current), widened(current, old), changed);
}

/** What agents gained and lost between a git ref and the working tree. Neither is touched. */
export function diffAgents(options: DiffOptions = {}): AgentDiff {
  const { ref = 'HEAD' } = options;
  const disk = diskOf(options);
  const { host, commit } = gitHost(disk, ref);
  const working = workingHost(disk, commit);
  const sides = openSides(options, host, working.host, working.changed);
  const { before, after } = sides;
  if (before.workspace.agents.length + after.workspace.agents.length === 0) throw nothingFound(after.workspace.machine);
  return { ref, commit, ...compare(sides) };
}

/** As git does it: the first word is the ref, unless it is no ref and does name files. */
export function refAndPaths(options: Options, words: string[]): Pick<DiffOptions, 'ref' | 'paths'> {
  const [first, ...rest] = words;
  return first !== undefined && namesFiles(diskOf(options), first) ? { paths: words } : { ref: first, paths: rest };
}
