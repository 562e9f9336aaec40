// Which of an agent's tools give it something that another's, or its own before, did not.
import type { Agent } from '../../runtime/agent.ts';
import { coversMcp, parseMcpName, wholeServer } from '../../runtime/context/servers.ts';
import type { Settings } from '../../runtime/context/settings.ts';
import { reachOf, reachThrough } from '../../runtime/reach/reach.ts';
import { IN_FOREGROUND } from '../../runtime/resolve/call.ts';
import { effectiveDenials } from '../../runtime/resolve/denials.ts';
import { rulesBinding } from '../../runtime/resolve/permissions.ts';
import { type Resolution, resolve } from '../../runtime/resolve/resolution.ts';
import { guardsOn } from '../../runtime/resolve/session-hooks.ts';
import type { DropCause } from '../../runtime/resolve/tool-judge.ts';
import { type ToolDecision, type ToolResolution, withinReach } from '../../runtime/resolve/tools.ts';
import { ACCESS_WORDS, ACTS_ELSEWHERE, accessOf } from '../../spec/tools.ts';
import { fingerprint, groupBy, remember } from '../../text/values.ts';
import { list } from '../../text/words.ts';
import { oncePerPair } from './pairing.ts';

export const withMostTools = (agent: Agent): Resolution => resolve(agent, IN_FOREGROUND);

const isTakenAway = ({ outcome }: ToolDecision): boolean => outcome === 'denied' || outcome === 'denied-in-settings';

/** Whether it has a tool, by name or as a part of a whole server. */
function holdingOf(tools: ToolResolution): (tool: string) => ToolDecision | undefined {
  const held = new Map(withinReach(tools).map((it) => [it.tool, it]));
  const takenAway = new Set(tools.decisions.filter(isTakenAway).map(({ tool }) => tool));
  return (tool) => {
    const server = parseMcpName(tool)?.server;
    return takenAway.has(tool) ? undefined : (held.get(tool) ?? (server ? held.get(wholeServer(server)) : undefined));
  };
}

/** By name alone. One tool of a whole server shows only where it was denied. */
export const toolsOnlyIn = oncePerPair((tools: ToolResolution, others: ToolResolution): ToolDecision[] => {
  const [mine, theirs] = [holdingOf(tools), holdingOf(others)];
  const names = [...withinReach(tools), ...others.decisions.filter(isTakenAway)].map(({ tool }) => tool);
  return [...new Set(names)].flatMap((tool) => {
    const decision = theirs(tool) ? undefined : mine(tool);
    return decision ? { ...decision, tool } : [];
  });
});

const alikeInRules = new WeakMap<Settings, Map<string, boolean>>();

function isRuledAlike(settings: Settings, tool: string, other: string): boolean {
  const known = remember(alikeInRules, settings, () => new Map());
  return remember(known, `${tool} ${other}`, () => {
    const [mine, theirs] = [new Set(rulesBinding(settings, tool, {})), new Set(rulesBinding(settings, other, {}))];
    return [...mine, ...theirs].every((rule) => (rule.kind === 'allow' ? theirs : mine).has(rule));
  });
}

/** Whether a call to `tool` meets every guard and rule that one to `other` would. */
function isBoundAlike(now: Resolution, tool: string, other: string): boolean {
  const guardsOf = (it: string) => guardsOn(now, it).map(({ event, definition }) => fingerprint([event, definition]));
  const mine = guardsOf(tool);
  return guardsOf(other).every((it) => mine.includes(it)) && isRuledAlike(now.agent.session.settings(), tool, other);
}

const wasDropped = (tool: string, { tools }: Resolution, cause: DropCause): boolean =>
  tools.decisions.some((it) => it.tool === tool && it.outcome === cause);

const isDeniedInFile = (tool: string, { agent }: Resolution): boolean =>
  effectiveDenials(agent.definition.options).some(
    ({ name }) => name === tool || coversMcp(name, tool) || coversMcp(tool, name),
  );

/** Whether a tool that is new to an agent does only what its earlier tools did. */
function addsNothing(tool: string, now: Resolution, old: Resolution): boolean {
  const access = accessOf(tool);
  if (access && isDeniedInFile(tool, old)) return false;
  if (tool === 'Skill') return [...reachThrough(now, tool).keys()].every((kind) => reachOf(old).has(kind));
  if (!access) return !ACTS_ELSEWHERE.has(tool) || wasDropped(tool, old, 'foreground-only');
  // An agent that inherited every tool had those of servers that only some machines have.
  if (access === 'mcp')
    return old.agent.definition.options.inheritsTools && wasDropped(tool, now, 'unconfigured-server');
  const before = withinReach(old.tools).map((it) => it.tool);
  const shells = before.filter((it) => accessOf(it) === 'shell');
  if (access === 'read' && shells.length > 0) return true;
  // A search cannot fetch an address.
  const peers = before.filter((it) => accessOf(it) === access && it !== 'WebSearch');
  if (peers.some((peer) => isBoundAlike(now, tool, peer))) return true;
  // Giving up a shell that nothing guarded, for a tool that does a part of its work, is a narrowing.
  const wasConfined = access === 'network' && old.agent.session.settings().get('sandbox', 'enabled')?.value === true;
  return !now.access.includes('shell') && !wasConfined && shells.some((shell) => guardsOn(old, shell).length === 0);
}

export function toolsBeyond(now: Resolution, old: Resolution | undefined): ToolDecision[] {
  if (!old) return withinReach(now.tools).filter(({ tool }) => accessOf(tool) || ACTS_ELSEWHERE.has(tool));
  return toolsOnlyIn(now.tools, old.tools).filter(({ tool }) => !addsNothing(tool, now, old));
}

/** As in "can write files (Edit, Write) and start any agent (Agent)". */
export function abilitiesWith(decisions: ToolDecision[]): string {
  const tools = [...new Set(decisions.map(({ tool }) => tool))];
  const byAbility = groupBy(tools, (tool) => {
    const access = accessOf(tool);
    return access ? ACCESS_WORDS[access] : (ACTS_ELSEWHERE.get(tool) ?? 'do more through skills');
  });
  return list([...byAbility].map(([ability, group]) => `${ability} (${list(group).replace(' and ', ', ')})`));
}
