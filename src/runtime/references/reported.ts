import { firstOfEach, remember } from '../../text/values.ts';
import type { Workspace } from '../workspace.ts';
import { agentCaller, callersBeside } from './callers.ts';
import type { Caller } from './reference.ts';

const besideSubjects = new WeakMap<Workspace, Caller[]>();

/** The files other than agents that lie beside a workspace's trees, whether reported on or not. */
function callerFilesIn(workspace: Workspace): Caller[] {
  return remember(besideSubjects, workspace, () => {
    const { subjects } = workspace;
    // In a collection to copy from, a CLAUDE.md speaks of the collection's agents.
    const collection = [...subjects.keys()].find(({ isLoose }) => isLoose);
    const all = [...subjects].flatMap(([tree, session]) => {
      const callers = callersBeside(tree, session);
      const isBare = collection && !tree.plugin && tree.byId().size === 0;
      return isBare ? callers.map((caller) => ({ ...caller, tree: collection })) : callers;
    });
    // A marketplace's plugins can share a root, and so a skill. Any one of them finds the others' agents.
    // The marketplace's own file is a caller for each plugin, in the part that is that plugin's entry.
    return firstOfEach(all, (caller) =>
      'json' in caller && caller.json.schema === 'marketplace' ? caller : caller.path,
    );
  });
}

/** Those that a run reports on. A run about named agents does not so much as list them. */
export function reportedCallerFiles(workspace: Workspace): Caller[] {
  const { named, agents, isReported, machine } = workspace;
  const agentFiles = new Set(named && agents.map(({ definition }) => definition.path));
  if (named?.every((path) => agentFiles.has(path)) && !machine.world.user) return [];
  return callerFilesIn(workspace).filter(({ path }) => isReported(path));
}

/** Every file in or beside a workspace's trees that can name an agent, whether reported on or not. */
export const callersIn = (workspace: Workspace): Caller[] => [
  ...[...workspace.subjects].flatMap(([tree, session]) =>
    tree.content().definitions.map((definition) => agentCaller({ definition, tree, session })),
  ),
  ...callerFilesIn(workspace),
];
