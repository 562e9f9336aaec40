// The two states of a repository, and which part of one corresponds to which part of the other.

import path from 'node:path';
import type { Project } from '../../engine/project.ts';
import { entriesOf, type Host } from '../../host/host.ts';
import { type Agent, agentNamed, builtInAgents } from '../../runtime/agent.ts';
import { bareName } from '../../runtime/context/names.ts';
import { type Session, sessionIn } from '../../runtime/context/session.ts';
import type { Workspace } from '../../runtime/workspace.ts';
import { asList, fingerprint, groupBy, once } from '../../text/values.ts';
import { Holders } from './holders.ts';
import { type Paired, pairUp, withPlainLineEnds } from './pairing.ts';

export interface Side {
  project: Project;
  workspace: Workspace;
}

export type Pair = Paired<Agent>;

/** Claude Code started in one folder, before and after; or in the two folders that agents moved between. */
export interface SessionPair {
  old: Session;
  now: Session;
  /** All that the difference between the two bears on, the repository's plugins included. */
  agents(): Agent[];
  holders: Holders;
  /** The id that an agent of the base has now. */
  idToday(id: string): string;
}

/** Where its name counts: a project, a plugin or a loose folder. */
const keyOf = ({ definition, tree, session }: Agent): string =>
  `${tree.plugin || tree.isLoose ? tree.root : session.cwd}\0${definition.id}`;

/** The agent that answers to each name in each place. */
function winnersIn(workspace: Workspace): Map<string, Agent> {
  const winners = new Map<string, Agent>();
  for (const [subject, session] of workspace.subjects) {
    const names = session.names(subject);
    for (const id of subject.byId().keys()) {
      const agent = { ...names.winner(id), session } as Agent;
      if (workspace.isReported(agent.definition.path)) winners.set(keyOf(agent), agent);
    }
  }
  return winners;
}

/** Git leaves no trace of an empty folder, but the disk may. */
const holdsFiles = (host: Host, folder: string): boolean =>
  entriesOf(host, folder).some(({ name, kind }) => kind !== 'folder' || holdsFiles(host, path.join(folder, name)));

/** With each name that only the other side's files define, but that is answered here: from a lower scope, or built in. */
function withFallbacks({ machine }: Workspace, own: Map<string, Agent>, others: Map<string, Agent>): Agent[] {
  const fallbacks = [...others].flatMap(([key, { definition, tree, session }]) => {
    const isUnanswered = !own.has(key) && session.trees.includes(tree) && holdsFiles(machine.host, session.cwd);
    return (isUnanswered && agentNamed(sessionIn(machine, session.cwd), definition.id)) || [];
  });
  return [...own.values(), ...fallbacks];
}

const nameOf = ({ definition }: Agent) => bareName(definition.id);
const promptOf = ({ definition }: Agent) => withPlainLineEnds(definition.prompt());

function pairAgents(before: Workspace, after: Workspace): Pair[] {
  const [olds, nows] = [winnersIn(before), winnersIn(after)];
  return pairUp(withFallbacks(before, olds, nows), withFallbacks(after, nows, olds), [
    keyOf,
    ({ definition }) => definition.path,
    (agent) => fingerprint([nameOf(agent), promptOf(agent), agent.definition.fields]),
    nameOf,
    (agent) => fingerprint([promptOf(agent), agent.definition.fields.tools]),
    promptOf,
  ]);
}

const PROJECT_FILE = /^(.*?)[\\/](?:\.claude[\\/]|\.mcp\.json$)/;

/** A folder with settings but no agents of its own still has the built-in ones. */
function projectFolders({ before, after, changed }: Sides): Set<string> {
  const { here, isReported, machine } = after.workspace;
  const subjects = [...before.workspace.subjects, ...after.workspace.subjects];
  const plugins = new Set(subjects.map(([{ plugin }]) => plugin?.root));
  const withChanges = [...changed].flatMap((file) => (isReported(file) && PROJECT_FILE.exec(file)?.[1]) || []);
  const above = here.projectFolders.filter((folder) => machine.exists(path.join(folder, '.claude')));
  const folders = new Set([
    ...above,
    ...subjects.map(([, { cwd }]) => cwd),
    ...withChanges.filter((it) => !plugins.has(it)),
  ]);
  return new Set([here.cwd, ...[...folders].filter((folder) => holdsFiles(machine.host, folder))]);
}

/** An agent that a subfolder takes from above also runs up there, under other settings. */
function atHome(agent: Agent) {
  const from = path.resolve(agent.tree.root, '../..');
  const isFromAbove = from !== agent.session.cwd && !agent.tree.isLoose && agent.tree.scope === 'project';
  return isFromAbove ? { from, agent: { ...agent, session: sessionIn(agent.session.machine, from) } } : undefined;
}

function pairSessions(sides: Sides): SessionPair[] {
  const [before, after] = [sides.before.workspace.machine, sides.after.workspace.machine];
  const present = sides
    .pairs()
    .flatMap(([old, now]) => (now ? { from: (old ?? now).session.cwd, agent: now, was: old } : []));
  const byFolder = groupBy(
    [...present, ...present.flatMap(({ agent, was }) => asList(atHome(agent)).map((it) => ({ ...it, was })))],
    ({ agent }) => agent.session.cwd,
  );
  const folders = projectFolders(sides);
  return [...folders].flatMap((folder) => {
    const now = sessionIn(after, folder);
    const byOrigin = groupBy(byFolder.get(folder) ?? [], ({ from }) => from);
    // A project that was renamed is compared with what it was.
    const formerName = [...byOrigin.keys()].find((from) => !folders.has(from) && !before.exists(folder));
    const own = formerName ?? folder;
    return [...new Set([own, ...byOrigin.keys()])].map((from) => {
      const custom = (byOrigin.get(from) ?? []).map(({ agent }) => agent);
      const ids = new Map(byOrigin.get(from)?.map(({ was, agent }) => [was?.definition.id, agent.definition.id]));
      const idToday = (id: string) => ids.get(id) ?? id;
      const agents = once(() => (from === own ? [...custom, ...builtInAgents(now)] : custom));
      return { old: sessionIn(before, from), now, agents, holders: new Holders(agents), idToday };
    });
  });
}

export class Sides {
  readonly before: Side;
  readonly after: Side;
  /** Every file that differs, by its real path. A submodule is one entry. */
  readonly changed: ReadonlySet<string>;
  readonly pairs = once(() => pairAgents(this.before.workspace, this.after.workspace));
  readonly sessions = once((): SessionPair[] => pairSessions(this));

  constructor(before: Side, after: Side, changed: ReadonlySet<string>) {
    this.before = before;
    this.after = after;
    this.changed = changed;
  }

  hasChanged(file: string): boolean {
    return this.changed.has(file) || this.changed.has(this.after.workspace.machine.host.realPath(file));
  }
}
