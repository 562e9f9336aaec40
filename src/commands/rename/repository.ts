import type { Project } from '../../engine/project.ts';
import type { Host } from '../../host/host.ts';
import { relativeTo } from '../../host/paths.ts';
import { resolvePath } from '../../host/spelling.ts';
import type { Agent } from '../../runtime/agent.ts';
import { bareName } from '../../runtime/context/names.ts';
import { repositoryRoot } from '../../runtime/load/catalogue.ts';
import type { Workspace } from '../../runtime/workspace.ts';
import type { World } from '../../runtime/world.ts';
import { closest } from '../../text/suggest.ts';
import { UsageError } from '../../text/usage-error.ts';
import { code, didYouMean, list } from '../../text/words.ts';

export const topOf = (host: Host): string => repositoryRoot(host, host.cwd) ?? host.cwd;

/** The whole repository, from any folder of it, ignored files too: they call agents all the same. */
export function openRepository(project: Project, world: World, file?: string): Workspace {
  const paths = [topOf(project.host), ...(world.pluginDir ?? []), ...(world.addDir ?? []), ...(file ? [file] : [])];
  return project.open({ paths, skipUnrelated: true, exclusionOf: undefined, isPruned: undefined });
}

/** The one agent that an id, a plugin agent's bare name or a file's path stands for. */
export function agentToRename({ agents, here, machine: { host } }: Workspace, name: string): Agent {
  const file = resolvePath(host, name);
  const winner = here.find(name)?.definition;
  const ways: ((agent: Agent) => boolean)[] = [
    ({ definition }) => definition.path === (winner?.path ?? file),
    ({ definition }) => definition.id === name,
    ({ definition }) => bareName(definition.id) === name,
  ];
  const files = agents.filter(({ definition }) => definition.markdown);
  const found = ways.map((fits) => files.filter(fits)).find((matches) => matches.length > 0) ?? [];
  const paths = [...new Set(found.map(({ definition }) => relativeTo(host.cwd, definition.path)))];
  if (paths.length > 1) throw new UsageError(`${code(name)} could be ${list(paths, 'or')}. Give the file's path.`);
  if (found[0]) return found[0];
  if (winner?.scope === 'user')
    throw new UsageError(`${code(name)} is a personal agent, which other projects may call. Add --user to rename it.`);
  if (winner) throw new UsageError(`${code(name)} is not defined by a file of this repository.`);
  const ids = files.map(({ definition }) => definition.id);
  throw new UsageError(`No agent file here defines ${code(name)}.${didYouMean(closest(name, ids))}`);
}
