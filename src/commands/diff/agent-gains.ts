// What an agent gains through its own definition.

import { describeServer } from '../../engine/effect.ts';
import { type Agent, agentNamed, builtInAgents } from '../../runtime/agent.ts';
import { parseMcpName } from '../../runtime/context/servers.ts';
import { canonicalMode, isLooser } from '../../runtime/resolve/permission-mode.ts';
import type { Resolution } from '../../runtime/resolve/resolution.ts';
import { hooksOfAgent, hooksOfSettings } from '../../runtime/resolve/session-hooks.ts';
import { type ToolDecision, withinReach } from '../../runtime/resolve/tools.ts';
import { fingerprint, groupBy } from '../../text/values.ts';
import { code } from '../../text/words.ts';
import type { Cause, Gained, Widening } from './gain.ts';
import { hookGains } from './hooks.ts';
import type { Pair, Sides } from './sides.ts';
import { isAmong, loadingEffectsOf } from './skill-effects.ts';
import { abilitiesWith, toolsBeyond, withMostTools } from './tools.ts';

const atField = ({ agent }: Resolution, field: string, isRemoved = false): Cause | undefined =>
  agent.definition.scope === 'built-in'
    ? undefined
    : { in: agent.definition.document, at: { path: [field] }, isRemoved };

/** The field as it now stands, or else as it stood. */
const causeAt = (field: string, now: Resolution, old: Resolution): Cause | undefined =>
  field in now.agent.definition.fields ? atField(now, field) : atField(old, field, true);

/** A lifted denial or a new server is said once, for the session. */
function comesFromSettings({ tool, origin }: ToolDecision, now: Resolution, old: Resolution): boolean {
  const { session, tree } = old.agent;
  const server = parseMcpName(tool)?.server;
  if (
    server &&
    origin === 'inherited' &&
    old.agent.definition.options.inheritsTools &&
    !session.servers(tree.plugin).has(server)
  )
    return true;
  const denial = old.tools.decisions.find((it) => it.tool === tool)?.deniedBy;
  return denial !== undefined && 'layer' in denial && !now.agent.session.settings().rules.denialOfTool(denial.name);
}

function causeOfTool({ tool, origin, entry }: ToolDecision, now: Resolution, old: Resolution): Cause | undefined {
  const denial = old.tools.decisions.find((it) => it.tool === tool)?.deniedBy;
  if (denial && 'place' in denial && old.agent.definition.scope !== 'built-in')
    return { in: old.agent.definition.document, at: denial.place, isRemoved: true };
  if (entry && now.agent.definition.scope !== 'built-in') return { in: now.agent.definition.document, at: entry.place };
  return causeAt(origin === 'memory' || origin === 'mcpServers' ? origin : 'tools', now, old);
}

function toolGains(now: Resolution, old: Resolution): Gained[] {
  const [was, is] = [old.agent.definition, now.agent.definition];
  const isEdited = () => was.path !== is.path || fingerprint(was.fields) !== fingerprint(is.fields);
  const gained = toolsBeyond(now, old).filter((it) => !comesFromSettings(it, now, old));
  const isOverrideGone = is.scope === 'built-in' && was.scope !== 'built-in';
  return [...groupBy(gained, ({ origin }) => origin)].map(([origin, group]) => {
    const abilities = abilitiesWith(group);
    const startsToInherit = origin === 'inherited' && !was.options.inheritsTools;
    const lead = isOverrideGone
      ? 'The built-in agent takes over, and can'
      : startsToInherit
        ? 'Inherits every tool, and can now'
        : 'Can now';
    return {
      summary: `${lead} ${abilities}.`,
      cause: isEdited() ? causeOfTool(group[0], now, old) : undefined,
    };
  });
}

/** A mode that today's parent overrides would apply under another, so asking for a looser one counts too. */
function modeGain(now: Resolution, old: Resolution): Gained[] {
  if (isLooser(now.mode.parent.mode, old.mode.parent.mode) && !isAskedDifferently(now, old)) return [];
  const asked = ({ agent, mode }: Resolution) =>
    canonicalMode(agent.definition.options.permissionMode ?? mode.parent.mode);
  const steps = [
    [old.mode.mode, now.mode.mode],
    [asked(old), asked(now)],
  ] as const;
  const [from, to] = steps.find(([was, is]) => isLooser(is, was)) ?? [];
  return to
    ? [
        {
          summary: `The permission mode is looser: \`${from}\` → \`${to}\`.`,
          cause: causeAt('permissionMode', now, old),
        },
      ]
    : [];
}

const isAskedDifferently = (now: Resolution, old: Resolution): boolean =>
  now.agent.definition.options.permissionMode !== old.agent.definition.options.permissionMode;

function serverGains({ agent, tools }: Resolution, old: Resolution | undefined): Gained[] {
  if (tools.servers.length === 0) return [];
  const inline = (servers = old?.tools.servers ?? []) =>
    servers.filter(({ entry, status }) => entry.inline && status === 'connected');
  // A server that moves from .mcp.json into the agent that used it is nothing new.
  const shared = (old?.tools.granted ?? []).flatMap((tool) => {
    const { server, tool: part } = parseMcpName(tool) ?? {};
    return server && !part ? { name: server } : [];
  });
  const had = [...inline().map(({ entry }) => entry), ...shared];
  const known = new Set(had.map((entry) => describeServer(old?.agent ?? agent, entry)[0]));
  const named = new Set(old?.tools.servers.map(({ key }) => key));
  const unseen = tools.servers.filter(
    ({ key, status }) => (status === 'unknown' || status === 'unseen') && !named.has(key),
  );
  return [...inline(tools.servers), ...unseen].flatMap(({ entry }) => {
    const [key, label] = describeServer(agent, entry);
    const cause = { in: agent.definition.document, at: { path: entry.path } };
    return known.has(key) ? [] : { summary: `Connects a new or redefined MCP server: ${code(label)}.`, cause };
  });
}

function ownHookGains(now: Resolution, old: Resolution | undefined): Gained[] {
  const [olds, nows] = [old ? hooksOfAgent(old) : [], hooksOfAgent(now)];
  if (olds.length + nows.length === 0) return [];
  const { session } = now.agent;
  const holds = (tool: string) => withinReach(now.tools).some((it) => it.tool === tool);
  return hookGains({
    old: old?.agent.session ?? session,
    now: session,
    olds,
    nows,
    wentTo: hooksOfSettings(session),
    holds,
  });
}

/** What a skill that it already preloaded now does is said once, for the skill. */
function preloadGains({ agent, skills }: Resolution, old: Resolution | undefined): Gained[] {
  const had = (old?.skills ?? []).flatMap((it) => (it.status === 'preloaded' ? it.skill : []));
  const known = had.flatMap((skill) => loadingEffectsOf(agent.session, skill));
  return skills.flatMap((it) => {
    if (it.status !== 'preloaded' || old?.skills.some(({ entry }) => entry.text === it.entry.text)) return [];
    const first = loadingEffectsOf(agent.session, it.skill).find((effect) => !isAmong(known, effect));
    const cause = { in: agent.definition.document, at: it.entry.place };
    return first ? { summary: `Preloads ${code(it.entry.text)}, which ${first.words}.`, cause } : [];
  });
}

/** A denial that the change takes away is said once, for the session. */
function launchGain(now: Resolution, old: Resolution): Gained[] {
  const was = old.refusal;
  if (!was || now.refusal) return [];
  const isLifted =
    was.kind === 'denied' && !now.agent.session.settings().rules.all.some(({ text }) => text === was.rule.text);
  return isLifted || was.kind === 'main-agent'
    ? []
    : [{ summary: 'Launches, where it was refused.', cause: atField(now, 'name') }];
}

/** All that `now` can do and `old` could not. They may be different agents that do one job. */
export function gainsOver(now: Resolution, old: Resolution | undefined): Gained[] {
  const rest = [...ownHookGains(now, old), ...serverGains(now, old), ...preloadGains(now, old)];
  if (!old) {
    const tools = toolsBeyond(now, old);
    const summary = `A new agent, which can ${abilitiesWith(tools)}.`;
    return [...(tools.length > 0 ? [{ summary, cause: atField(now, 'tools') }] : []), ...rest];
  }
  const losesIsolation = old.applied('isolation') && !now.applied('isolation');
  return [
    ...toolGains(now, old),
    ...modeGain(now, old),
    ...(losesIsolation
      ? [{ summary: 'Works in the folder itself, not in isolation.', cause: causeAt('isolation', now, old) }]
      : []),
    ...rest,
  ];
}

function builtInPairs(sides: Sides): Pair[] {
  return sides.sessions().flatMap(({ old, now }) =>
    builtInAgents(now).flatMap((agent): Pair[] => {
      const before = agentNamed(old, agent.definition.id);
      return before?.definition === agent.definition ? [[before, agent]] : [];
    }),
  );
}

export const agentGains = (sides: Sides): Widening[] =>
  [...sides.pairs(), ...builtInPairs(sides)].flatMap(([before, after]) => {
    if (!after) return [];
    const [old, now] = [before && withMostTools(before), withMostTools(after)];
    const agents: Agent[] = [after];
    return [...gainsOver(now, old), ...(old ? launchGain(now, old) : [])].map((gain) => ({ ...gain, agents }));
  });
