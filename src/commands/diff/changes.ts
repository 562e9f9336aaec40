// How each agent's own effect differs, whether or not that is a gain.

import { type Effect, effectOf } from '../../engine/effect.ts';
import { WITHHELD } from '../../engine/masking.ts';
import type { Agent } from '../../runtime/agent.ts';
import { describeSkip } from '../../runtime/load/skip.ts';
import { refusalReason } from '../../runtime/resolve/reasons.ts';
import { resolve } from '../../runtime/resolve/resolution.ts';
import type { ToolDecision, ToolResolution } from '../../runtime/resolve/tools.ts';
import { showPathOf } from '../../runtime/show-path.ts';
import { accessOf } from '../../spec/tools.ts';
import { alphabetically, code } from '../../text/words.ts';
import { oncePerPair } from './pairing.ts';
import type { Sides } from './sides.ts';
import { toolsOnlyIn, withMostTools } from './tools.ts';

export interface GainsAndLosses {
  gained: string[];
  lost: string[];
}

export interface Transition<Value> {
  from: Value;
  to: Value;
}

/** How one agent's effect differs. A key is left out, or empty, where nothing does. */
export interface AgentChange {
  agent: string;
  file: string;
  kind: 'added' | 'removed' | 'stopped-loading' | 'changed-winner' | 'renamed' | 'changed';
  /** Why it stopped loading or launching, or what it was before. */
  detail?: string;
  tools: GainsAndLosses;
  servers: GainsAndLosses;
  hooks: GainsAndLosses;
  launches?: Transition<boolean>;
  permissionMode?: Transition<string>;
  model?: Transition<string>;
  effort?: Transition<string | null>;
  maxTurns?: Transition<number | null>;
  isolation?: Transition<string | null>;
  /** It is among the agents of one of the gains. */
  isGain: boolean;
}

const byImportance = (a: string, b: string): number => {
  const rank = (tool: string) => {
    const index = ['Bash', 'Edit', 'Write'].indexOf(tool);
    return index >= 0 ? index : accessOf(tool) && accessOf(tool) !== 'read' ? 3 : 4;
  };
  return rank(a) - rank(b) || alphabetically(a, b);
};

const NO_TOOLS: ToolResolution = { decisions: [], granted: [], servers: [], inBackground: false, isRefused: false };

/** Each by a key that tells any two apart, to a label that holds no secret. */
type Labels = Map<string, string>;

function differenceOf(old: Labels = new Map(), now: Labels = new Map()): GainsAndLosses {
  const onlyIn = (labels: Labels, others: Labels) =>
    [...labels].flatMap(([key, label]) => (others.has(key) ? [] : label));
  return { gained: onlyIn(now, old), lost: onlyIn(old, now) };
}

const toolDifference = oncePerPair((old: ToolResolution, now: ToolResolution): GainsAndLosses => {
  const names = (decisions: ToolDecision[]) => decisions.map(({ tool }) => tool).sort(byImportance);
  return { gained: names(toolsOnlyIn(now, old)), lost: names(toolsOnlyIn(old, now)) };
});

/** A server that is reached on one side only shows among the tools; one reached on both may have been redefined. */
const redefinitions = oncePerPair((old: Effect['reachedServers'], now: Effect['reachedServers']) => {
  const shared = (mine: typeof old, theirs: typeof old) =>
    new Map([...mine].flatMap(([name, entry]) => (theirs.has(name) ? [entry] : [])));
  return differenceOf(shared(old, now), shared(now, old));
});

function compareEffects(before?: Agent, after?: Agent): Omit<AgentChange, 'agent' | 'file' | 'kind' | 'isGain'> {
  const [old, now] = [before, after].map((agent) => agent && printableEffectOf(agent));
  const toolsOf = (agent?: Agent) => (agent ? withMostTools(agent).tools : NO_TOOLS);
  const transition = <Key extends keyof Effect>(key: Key) =>
    old && now && old[key] !== now[key] ? { from: old[key], to: now[key] } : undefined;
  const own = differenceOf(old?.servers, now?.servers);
  const shared = old && now ? redefinitions(old.reachedServers, now.reachedServers) : differenceOf();
  return {
    tools: toolDifference(toolsOf(before), toolsOf(after)),
    servers: { gained: [...own.gained, ...shared.gained], lost: [...own.lost, ...shared.lost] },
    hooks: differenceOf(old?.hooks, now?.hooks),
    launches: transition('launches'),
    permissionMode: transition('permissionMode') ?? transition('askedMode'),
    model: transition('model'),
    effort: transition('effort'),
    maxTurns: transition('maxTurns'),
    isolation: transition('isolation'),
  };
}

function printableEffectOf(agent: Agent): Effect {
  const effect = effectOf(agent);
  const withheld = (labels: Labels) => new Map([...labels.keys()].map((key) => [key, WITHHELD]));
  return agent.definition.document.source.leadsOut
    ? { ...effect, servers: withheld(effect.servers), hooks: withheld(effect.hooks) }
    : effect;
}

function describeChange(
  old: Agent | undefined,
  now: Agent | undefined,
  skipped?: string,
): Omit<AgentChange, 'isGain'> | undefined {
  const { definition, session } = (now ?? old) as Agent;
  const show = (path: string) => showPathOf(session.machine, path);
  const effects = compareEffects(old, now);
  const change = (kind: AgentChange['kind'], detail?: string) => ({
    agent: definition.id,
    file: show(definition.path),
    kind,
    detail,
    ...effects,
  });
  if (!now) return skipped ? change('stopped-loading', skipped) : change('removed');
  if (!old) return change('added');
  if (old.definition.id !== definition.id) return change('renamed', `was ${code(old.definition.id)}`);
  // A file that only moved is still the same agent.
  const hasOtherWinner =
    old.definition.path !== definition.path &&
    (old.definition.scope !== definition.scope ||
      session.machine.exists(old.definition.path) ||
      old.session.machine.exists(definition.path));
  if (hasOtherWinner)
    return change(
      'changed-winner',
      `was ${show(old.definition.path)}${skipped ? `, which stopped loading: ${skipped}` : ''}`,
    );
  const { tools, servers, hooks, ...transitions } = effects;
  const differs =
    [tools, servers, hooks].some(({ gained, lost }) => gained.length + lost.length > 0) ||
    Object.values(transitions).some(Boolean);
  return differs ? change('changed', effects.launches && refusalReason(resolve(now))) : undefined;
}

export function agentChanges({ pairs, after }: Sides, isGain: (agent: Agent) => boolean): AgentChange[] {
  const skipped = new Map(
    after.workspace.agents.map(({ definition }) => [
      definition.path,
      definition.skipped && describeSkip(definition.skipped),
    ]),
  );
  for (const [tree] of after.workspace.subjects) {
    for (const { path, cause } of tree.content().strays)
      if (cause === 'unlisted') skipped.set(path, "the plugin's `agents` list leaves it out");
  }
  return pairs()
    .flatMap(([old, now]) => {
      const change = describeChange(old, now, old && skipped.get(old.definition.path));
      return change ? { ...change, isGain: now !== undefined && isGain(now) } : [];
    })
    .sort((a, b) => alphabetically(a.file, b.file) || alphabetically(a.agent, b.agent));
}
