import { gitHost } from '../host/git-host.ts';
import type { Host } from '../host/host.ts';
import { ancestorsOf } from '../host/paths.ts';
import { type StagedChange, stagedHost } from '../host/staged-host.ts';
import type { Agent } from '../runtime/agent.ts';
import type { Departure, Workspace } from '../runtime/workspace.ts';
import { type Options, openProject } from './project.ts';

const loadedAgents = ({ agents }: Workspace): Agent[] => agents.filter(({ definition }) => !definition.skipped);

/** A manifest's name is part of each agent's id, and its list says which agents load. */
const MANIFEST = /[\\/]\.claude-plugin[\\/]plugin\.json$/;
const mayChangeIds = (from: string, to?: string): boolean =>
  from.endsWith('.md') || (from === to && MANIFEST.test(from));

function departures(changes: StagedChange[], after: Workspace, options: Options, disk: Host): Departure[] {
  const successors = new Map(changes.flatMap(({ from, to }) => (from && mayChangeIds(from, to) ? [[from, to]] : [])));
  // Reading HEAD is slow, and needless when the commit only edits Markdown that has nothing to do with agents.
  const mayHoldAgent = after.agents.length > 0 || [...successors].some(([from, to]) => from !== to);
  if (successors.size === 0 || !mayHoldAgent) return [];
  const before = openProject(options).open({
    host: gitHost(disk, 'HEAD').host,
    commit: { files: [...successors.keys()], departures: () => [] },
  });
  const idsNow = new Map(loadedAgents(after).map(({ definition }) => [definition.path, definition.id]));
  return loadedAgents(before).flatMap((agent) => {
    const { path, id } = agent.definition;
    const renamedTo = idsNow.get(successors.has(path) ? (successors.get(path) ?? '') : path);
    return renamedTo === id ? [] : [{ agent, renamedTo }];
  });
}

/** The options for judging the next commit: the index in place of the disk, and its changes in place of paths. */
export function aboutStaged<Given extends Options>(given: Given, disk: Host): Given {
  const { host, changes } = stagedHost(disk);
  // Git has no folder in which nothing is tracked.
  const cwd = ancestorsOf(host.cwd).find((folder) => host.kindOf(folder) === 'folder') ?? host.cwd;
  const options = { ...given, host: { ...host, cwd }, skipUnrelated: true };
  const touched = new Set(changes.flatMap(({ from, to }) => [from ?? [], to ?? []].flat()));
  // A link to a folder would be searched for loose agents, wherever it is.
  const files = [...touched].filter((file) => host.kindOf(file) !== 'folder' || /[\\/]agents(?:[\\/]|$)/i.test(file));
  return { ...options, commit: { files, departures: (after) => departures(changes, after, options, disk) } };
}
