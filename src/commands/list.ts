import { type Coverage, coverageOf } from '../engine/coverage.ts';
import { type Options, openProject } from '../engine/project.ts';
import { relativeTo } from '../host/paths.ts';
import type { Agent, Standing } from '../runtime/agent.ts';
import { describeAbsence } from '../runtime/context/plugin-store.ts';
import { describeSkip } from '../runtime/load/skip.ts';
import { READER_IDS } from '../runtime/readers/in-use.ts';
import type { ReaderId } from '../runtime/readers/reader.ts';
import { readerViews } from '../runtime/readers/view.ts';
import { refusalReason } from '../runtime/resolve/reasons.ts';
import { resolve } from '../runtime/resolve/resolution.ts';
import { showPathOf } from '../runtime/show-path.ts';
import type { Scope } from '../runtime/world.ts';
import type { Access } from '../spec/tools.ts';
import { withoutTokens } from '../text/mask.ts';
import { type AgentReach, describeReach } from './agent-reach.ts';
import { type ContextCost, contextCost, type DescriptionCost, descriptionCost } from './cost.ts';
import { describePlugin, type PluginSummary } from './plugin-summary.ts';
import { describeInReader, type InReader } from './reader-invocation.ts';
import { everyAgent, requireStart } from './roster.ts';

export interface ListedAgent {
  agent: string;
  file: string;
  /** The root of the repository that it was found for, or the folder where there is none. */
  repository: string;
  scope: Scope;
  plugin: PluginSummary | null;
  status: Standing['status'];
  /** The file that takes its name. */
  shadowedBy: string | null;
  /** Why it is skipped, or why an active agent cannot launch. */
  reason: string | null;
  description: string;
  /** Null, like the limit, for a skipped file. */
  model: string | null;
  /** The alias or id that was asked for; `inherit` when it is the parent's. */
  modelName: string | null;
  maxTurns: number | null;
  /** The kinds of access that its own tools give. */
  access: Access[];
  reach: AgentReach;
  /** The same file in the other programs that count, if any do. */
  readers?: InReader[];
  /** What it starts with. Only when sorted by it, and not for a skipped file. */
  context?: ContextCost;
}

function describeEntry(agent: Agent, { sort }: ListOptions, readerIds?: readonly ReaderId[]): ListedAgent {
  const { definition, session } = agent;
  const launch = resolve(agent);
  const { standing } = launch;
  const readers = readerViews(agent, readerIds).map((view) => describeInReader(view, session));
  const model = standing.status === 'skipped' ? undefined : launch.model;
  return {
    agent: definition.id,
    file: relativeTo(session.machine.host.cwd, definition.path),
    repository: relativeTo(session.machine.host.cwd, session.repositoryRoot ?? session.cwd),
    scope: definition.scope,
    plugin: describePlugin(agent),
    status: standing.status,
    shadowedBy: standing.status === 'shadowed' ? showPathOf(session.machine, standing.by.path) : null,
    reason:
      (standing.status === 'skipped'
        ? describeSkip(standing.cause)
        : standing.status === 'active'
          ? refusalReason(launch)
          : null) ?? null,
    description: definition.description,
    model: model?.id ?? null,
    modelName: model ? (model.cause.kind === 'parent' ? 'inherit' : model.requested) : null,
    maxTurns: (model && definition.options.maxTurns) ?? null,
    access: model ? launch.access : [],
    reach: model ? describeReach(launch) : {},
    ...(readers.length > 0 && { readers }),
    ...(sort === 'context' && model && { context: contextCost(launch) }),
  };
}

export interface Listing extends Coverage {
  agents: ListedAgent[];
  /** Enabled plugins whose agents are not listed, since their files are not here. */
  absentPlugins: { id: string; reason: string }[];
  descriptions: DescriptionCost;
}

export interface ListOptions extends Options {
  /** Only the agents that can get this done, by any route. One with a server that may do anything counts. */
  can?: Access;
  /** Every other program that reads agent files, whether or not it counts here. */
  readers?: boolean;
  /** `context` puts first the agents that start with the most. */
  sort?: 'context';
}

/** Every definition, with what becomes of it. */
export function listAgents(options: ListOptions = {}): Listing {
  const project = openProject(options);
  const workspace = project.open();
  const readerIds = options.readers ? READER_IDS : project.config.readers;
  requireStart(workspace);
  const { can } = options;
  const isWanted = ({ reach }: ListedAgent) => !can || reach[can] || reach.unknown;
  const absent = workspace.named ? [] : workspace.here.plugins.unseen();
  const found = everyAgent(workspace);
  const agents = found.map((agent) => describeEntry(agent, options, readerIds)).filter(isWanted);
  if (options.sort) agents.sort((a, b) => (b.context?.total ?? -1) - (a.context?.total ?? -1));
  return withoutTokens({
    agents,
    absentPlugins: absent.map((it) => ({ id: it.switch.id, reason: describeAbsence(it.switch, it.absence) })),
    descriptions: descriptionCost(workspace, found),
    ...coverageOf(workspace),
  });
}
