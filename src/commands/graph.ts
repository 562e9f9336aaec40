import { nothingFound } from '../engine/analysis.ts';
import { locate } from '../engine/finding.ts';
import { type Options, openProject } from '../engine/project.ts';
import { type Agent, isActive } from '../runtime/agent.ts';
import { agentFor, forkOf } from '../runtime/reach/fork.ts';
import { reachOf } from '../runtime/reach/reach.ts';
import { type Caller, meantBy, type Reference, type ReferenceKind, targetOf } from '../runtime/references/reference.ts';
import { referencesIn } from '../runtime/references/references.ts';
import { callersIn } from '../runtime/references/reported.ts';
import { resolve } from '../runtime/resolve/resolution.ts';
import { showPathOf } from '../runtime/show-path.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { ACCESS_KINDS, type Access } from '../spec/tools.ts';
import { withoutTokens } from '../text/mask.ts';
import { firstOfEach, groupBy, remember } from '../text/values.ts';
import { findAgent } from './dry-run.ts';
import { requireStart } from './roster.ts';

export interface GraphNode {
  /** Unique in the graph. */
  id: string;
  name: string;
  /** A command is a `skill`. `missing` is a name that no agent answers to. */
  kind: 'agent' | 'skill' | 'instructions' | 'settings' | 'missing';
  file: string | null;
  /** For an agent: what its own tools give, all that it reaches, and whether it can launch any agent at all. */
  access?: Access[];
  reach?: Access[];
  launchesAny?: boolean;
}

export interface GraphEdge {
  from: string;
  to: string;
  /** `fallback` leads to what a fork runs in place of the agent that it names. */
  kind: ReferenceKind | 'fallback' | 'preload';
  /** `broken`: nothing answers to the name. `powerless`: the caller is an agent without the Agent tool. */
  status: 'ok' | 'broken' | 'powerless' | 'unseen';
  /** The agent that a broken reference was aimed at, where that is sure. */
  meant?: string;
  file: string;
  line: number;
}

export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

export interface GraphOptions extends Omit<Options, 'paths'> {
  /** Keep only what leads to and from this agent. */
  agent?: string;
}

const LAUNCHING: ReferenceKind[] = ['fork', 'call', 'mention', 'prose', 'spawn-list', 'main-agent'];

const keyOf = ({ session, definition }: Agent): string =>
  `agent:${definition.id}:${showPathOf(session.machine, definition.path)}`;

const canLaunch = (agent: Agent): boolean => resolve(agent).tools.granted.includes('Agent');

class Builder {
  private readonly workspace: Workspace;
  readonly nodes = new Map<string, GraphNode>();
  readonly edges: GraphEdge[] = [];

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  agent(agent: Agent): GraphNode {
    return remember(this.nodes, keyOf(agent), () => {
      const { id: name, scope, path } = agent.definition;
      const launch = resolve(agent);
      const reached = reachOf(launch);
      return {
        id: keyOf(agent),
        name,
        kind: 'agent',
        file: scope === 'built-in' ? null : this.show(path),
        access: launch.access,
        reach: ACCESS_KINDS.filter((kind) => reached.has(kind)),
        launchesAny: launch.spawns === 'any',
      };
    });
  }

  addCallsIn(caller: Caller): void {
    for (const reference of referencesIn(caller))
      if (LAUNCHING.includes(reference.kind) && reference.illustrates !== 'counter-example') this.addCall(reference);
    const fork = caller.kind === 'skill' ? forkOf(caller) : undefined;
    if (!fork || caller.kind !== 'skill') return;
    const document = caller.skill.document();
    // A fork that finds the agent it names has its edge already.
    if (fork.call.skill?.missedAgent === undefined && document.fields.agent) return;
    const kind = fork.call.skill?.missedAgent === undefined ? 'fork' : 'fallback';
    this.link(this.caller(caller), this.agent(fork.agent), kind, 'ok', { in: document, at: { path: ['context'] } });
  }

  /** An agent makes the calls that its preloaded skills describe, if it can make any. */
  addPreloads(agent: Agent): void {
    if (!canLaunch(agent)) return;
    for (const it of resolve(agent).skills) {
      const skill = it.status === 'preloaded' && this.nodes.get(`skill:${this.show(it.skill.file)}`);
      if (skill && !it.skill.document().fields.context)
        this.link(this.agent(agent), skill, 'preload', 'ok', { in: agent.definition.document, at: it.entry.place });
    }
  }

  private addCall({ caller, kind, name, outcome, document, range, illustrates }: Reference): void {
    const target = targetOf(outcome);
    const isPowerless = caller.kind === 'agent' && !canLaunch(caller.agent);
    // Such an agent's prose advises whoever reads its answer, and its examples show how it is itself called.
    if (isPowerless && (kind === 'prose' || kind === 'mention' || illustrates)) return;
    const to = target
      ? this.agent(agentFor(target, caller.session))
      : remember(
          this.nodes,
          `missing:${name}`,
          (): GraphNode => ({ id: `missing:${name}`, name, kind: 'missing', file: null }),
        );
    const status = outcome.kind === 'unseen' ? 'unseen' : !target ? 'broken' : isPowerless ? 'powerless' : 'ok';
    const from = this.caller(caller);
    if (from === to && (kind === 'prose' || illustrates)) return;
    const edge = this.link(from, to, kind, status, { in: document, at: range() });
    const meant = target ? undefined : meantBy(outcome);
    if (meant) edge.meant = this.agent(agentFor(meant, caller.session)).id;
  }

  private caller(caller: Caller): GraphNode {
    if (caller.kind === 'agent') return this.agent(caller.agent);
    const [file, kind] = [this.show(caller.path), caller.kind === 'hooks' ? 'settings' : caller.kind];
    const [id, name] = [`${kind}:${file}`, caller.kind === 'skill' ? `/${caller.skill.name}` : file];
    return remember(this.nodes, id, () => ({ id, name, kind: kind as GraphNode['kind'], file }));
  }

  private link(
    from: GraphNode,
    to: GraphNode,
    kind: GraphEdge['kind'],
    status: GraphEdge['status'],
    site: Parameters<typeof locate>[0],
  ): GraphEdge {
    const { source, range } = locate(site);
    const { line } = source.positions(range.end)(range.start);
    const edge = { from: from.id, to: to.id, kind, status, file: this.show(source.path), line };
    this.edges.push(edge);
    return edge;
  }

  private show(path: string): string {
    return showPathOf(this.workspace.machine, path);
  }
}

/** The edges on any path from a node, followed one way. */
function edgesFrom(start: string, edges: GraphEdge[], near: 'from' | 'to', far: 'from' | 'to'): GraphEdge[] {
  const byEnd = groupBy(edges, (edge) => edge[near]);
  const reached = new Set([start]);
  for (const id of reached) for (const edge of byEnd.get(id) ?? []) reached.add(edge[far]);
  return edges.filter((edge) => reached.has(edge[near]));
}

function around(centre: GraphNode, { nodes, edges }: Graph): Graph {
  const aimedAtIt = edges.filter(({ meant }) => meant === centre.id);
  const wanted = new Set([
    ...edgesFrom(centre.id, edges, 'from', 'to'),
    ...edgesFrom(centre.id, edges, 'to', 'from'),
    ...aimedAtIt,
  ]);
  const ids = new Set([centre.id, ...[...wanted].flatMap(({ from, to, meant }) => [from, to, meant])]);
  return { nodes: nodes.filter(({ id }) => ids.has(id)), edges: edges.filter((edge) => wanted.has(edge)) };
}

/** Who launches whom. Each pair has one edge for each way of calling, at the first place where it is written. */
export function graph(options: GraphOptions = {}): Graph {
  const workspace = openProject(options).open();
  requireStart(workspace);
  const builder = new Builder(workspace);
  const agents = workspace.agents.filter(isActive);
  for (const caller of callersIn(workspace))
    if (caller.kind !== 'agent' || isActive(caller.agent)) builder.addCallsIn(caller);
  for (const agent of agents) builder.agent(agent);
  for (const agent of agents) builder.addPreloads(agent);
  const centre = options.agent === undefined ? undefined : builder.agent(findAgent(options, options.agent));
  if (builder.nodes.size === 0) throw nothingFound(workspace.machine);
  const edges = firstOfEach(builder.edges, ({ from, to, kind }) => [from, to, kind].join('\0'));
  const whole = { nodes: [...builder.nodes.values()], edges };
  return withoutTokens(centre ? around(centre, whole) : whole);
}
