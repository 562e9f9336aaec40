import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import type { Config } from '../../config/config.ts';
import { type Span, spanMaker } from '../../engine/diagnostic.ts';
import { type Options, openProject } from '../../engine/project.ts';
import { Boundary, LEADS_OUT } from '../../host/boundary.ts';
import { hostWithout, overlayHost } from '../../host/overlay-host.ts';
import { child, isInside, relativeTo } from '../../host/paths.ts';
import type { Agent } from '../../runtime/agent.ts';
import type { Machine } from '../../runtime/context/machine.ts';
import { bareName } from '../../runtime/context/names.ts';
import { describeSkip } from '../../runtime/load/skip.ts';
import { fileNameOf } from '../../runtime/references/directory.ts';
import type { Reference } from '../../runtime/references/reference.ts';
import { referencesIn } from '../../runtime/references/references.ts';
import { callersIn } from '../../runtime/references/reported.ts';
import { memoryFolderOf } from '../../runtime/resolve/memory.ts';
import type { Workspace } from '../../runtime/workspace.ts';
import { applyEdits, type Edit } from '../../text/edit.ts';
import { UsageError } from '../../text/usage-error.ts';
import { code } from '../../text/words.ts';
import {
  requireFreeName,
  requireFreePath,
  requireSamePolicy,
  requireSameTargets,
  requireUsableName,
} from './checks.ts';
import { agentToRename, openRepository } from './repository.ts';
import { type Move, Rewriter } from './rewriter.ts';

export interface RenameOptions extends Omit<Options, 'paths'> {
  /** The agent's id, or the path of its file. */
  from: string;
  /** Its new name. A plugin's prefix may be left out. */
  to: string;
}

export interface RenamedFile {
  /** Absolute, and as it is before any move. */
  path: string;
  edits: Edit[];
  before: Uint8Array;
  after: Uint8Array;
}

/** All that a rename changes. The files are written first, then the moves are made. */
export interface RenamePlan {
  /** The old id and the new. */
  from: string;
  to: string;
  changes: RenamedFile[];
  moves: Move[];
  /** Where the old name is left, because it may mean something else. */
  unsure: Span[];
}

const everyReference = (workspace: Workspace): Reference[] => callersIn(workspace).flatMap(referencesIn);

/** A file that was not named after its agent keeps its name. Memory is kept in the folder where a session starts. */
function movesFor(agent: Agent, id: string): Move[] {
  const { definition, session } = agent;
  const file = child(path.dirname(definition.path), bareName(id) + path.extname(definition.path));
  const { memory } = definition.options;
  const starts =
    memory && (memory !== 'user' || session.machine.readsUser) ? [session.cwd, ...session.projectFolders] : [];
  const memories = starts
    .map((cwd): Move => ({ what: 'memory', from: memoryFolderOf(agent, cwd), to: memoryFolderOf(agent, cwd, id) }))
    .filter(({ from, to }) => from !== to);
  return [
    ...(fileNameOf(agent) === bareName(definition.id)
      ? [{ what: 'file' as const, from: definition.path, to: file }]
      : []),
    ...new Map(memories.map((move) => [move.from, move])).values(),
  ];
}

function requireWritable({ changes, moves }: RenamePlan, { host, userFolder }: Machine): void {
  const boundary = new Boundary(host);
  const refuse = (file: string, reason: string) => {
    throw new UsageError(`${relativeTo(host.cwd, file)} would have to change, but ${reason}.`);
  };
  for (const { path: file, before } of changes) {
    if (boundary.leadsOut(file)) refuse(file, LEADS_OUT);
    if (!isUtf8(before)) refuse(file, 'it is not valid UTF-8');
  }
  for (const file of [...changes.map((it) => it.path), ...moves.map(({ from }) => from)]) {
    if (boundary.folderLeadsOut(file)) refuse(file, LEADS_OUT);
    if (isInside(file, child(userFolder, 'plugins'))) refuse(file, 'it belongs to an installed plugin');
  }
}

/** Reads the repository as it would be, and holds it against how it is. */
function rehearse(plan: RenamePlan, agent: Agent, before: Reference[], config: Config, options: Options): void {
  const { path: old, markdown } = agent.definition;
  const file = plan.moves.find(({ from }) => from === old)?.to ?? old;
  const texts = new Map(plan.changes.map((change) => [change.path === old ? file : change.path, change.after]));
  if (markdown && !texts.has(file)) texts.set(file, markdown.source.bytes);
  const { host } = agent.session.machine;
  const after = overlayHost(file === old ? host : hostWithout(host, old), texts);
  const project = openProject({ ...options, host: after, paths: undefined, unsaved: undefined });
  const workspace = openRepository(project, options, file);
  const loads = ({ definition }: Agent) => definition.path === file && definition.id === plan.to && !definition.skipped;
  if (!workspace.agents.some(loads))
    throw new UsageError(
      `Claude Code would not load the agent as ${code(plan.to)}. Choose a plainer name, or write \`name\` plainly.`,
    );
  requireSameTargets(before, everyReference(workspace), (it) => (it === old ? file : it));
  requireSamePolicy(
    config.overridesFor(agent.definition),
    project.config.overridesFor({ path: file, id: plan.to }),
    host,
  );
}

/** Works out a rename in memory. Throws a `UsageError` rather than plan one that would break anything. */
export function planRename(options: RenameOptions): RenamePlan {
  const project = openProject({ ...options, paths: undefined });
  const { host } = project;
  const isFile = host.kindOf(path.resolve(host.cwd, options.from)) === 'file';
  const workspace = openRepository(project, options, isFile ? options.from : undefined);
  const agent = agentToRename(workspace, options.from);
  const { id: from, skipped } = agent.definition;
  if (skipped) throw new UsageError(`${code(from)} does not load: ${describeSkip(skipped)}. Mend that first.`);

  const prefix = from.slice(0, -bareName(from).length);
  const name = options.to.startsWith(prefix) ? options.to.slice(prefix.length) : options.to;
  const to = prefix + name;
  if (to === from) throw new UsageError(`The agent is already named ${code(to)}.`);
  requireUsableName(name);
  requireFreeName(agent, to);
  const moves = movesFor(agent, to);
  for (const move of moves) requireFreePath(host, move);

  const references = everyReference(workspace);
  const rewriter = new Rewriter(agent, name, workspace, project);
  rewriter.rewrite(references, moves);
  const plan: RenamePlan = {
    from,
    to,
    changes: rewriter.edited().map(({ source, edits }) => ({
      path: source.path,
      edits,
      before: source.bytes,
      after: source.encode(applyEdits(source.text(), edits)),
    })),
    moves: moves.filter((move) => host.kindOf(move.from)),
    unsure: rewriter.leftOver().map(spanMaker(host.cwd)),
  };
  requireWritable(plan, workspace.machine);
  rehearse(plan, agent, references, project.config, options);
  return plan;
}
