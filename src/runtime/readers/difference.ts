import { ACCESS_KINDS, type Access, accessOf } from '../../spec/tools.ts';
import { permissionFor } from '../resolve/permissions.ts';
import { accessAmong, type Resolution } from '../resolve/resolution.ts';
import { type ToolDecision, withinReach } from '../resolve/tools.ts';
import type { Grant, Reader } from './reader.ts';

/** What keeps a kind of access from an agent in Claude Code. */
export type Limit = 'tools' | 'disallowedTools' | 'permissionMode' | 'settings';

export interface Difference {
  gained: { access: Access; limit: Limit }[];
  lost: Access[];
  /** Held back in Claude Code by a limit that this reader may or may not honour. */
  doubted: Access[];
  /** The alias or id that Claude Code asks for, or `inherit`, if the reader asks for another. */
  model?: string;
}

/** Whoever denies `Write` and `Edit` does not mean to go on writing with `NotebookEdit`. */
const isMeant = ({ tool, origin }: ToolDecision): boolean => tool !== 'NotebookEdit' || origin !== 'inherited';

/** The limit that stops a tool which the agent holds. */
function limitOnUse({ agent, mode, call }: Resolution, tool: string): Limit | undefined {
  const access = accessOf(tool);
  // Some modes of the parent override it, but the author means it to hold.
  if (agent.definition.options.permissionMode === 'plan' && (access === 'write' || access === 'shell'))
    return 'permissionMode';
  const cause = permissionFor(agent.session.settings(), tool, mode.mode, call)?.cause;
  return cause?.kind === 'rule' && cause.rule.kind === 'deny' ? 'settings' : undefined;
}

/** The tools that the author means the agent to use in Claude Code. */
export const toolsInUse = (launch: Resolution): ToolDecision[] =>
  withinReach(launch.tools).filter((decision) => isMeant(decision) && !limitOnUse(launch, decision.tool));

function limitOn(launch: Resolution, access: Access): Limit {
  const decisions = launch.tools.decisions.filter((it) => accessOf(it.tool) === access && isMeant(it));
  const held = decisions.find(({ outcome }) => outcome === 'granted');
  if (held) return limitOnUse(launch, held.tool) ?? 'tools';
  if (decisions.some(({ outcome }) => outcome === 'denied')) return 'disallowedTools';
  return decisions.some(({ outcome }) => outcome === 'denied-in-settings') ? 'settings' : 'tools';
}

/** How what a reader gives differs from a launch in Claude Code. */
export function differenceOf(launch: Resolution, reader: Reader, grant: Grant): Difference {
  const model = launch.model.cause.kind === 'parent' ? 'inherit' : launch.model.requested;
  const inUse = toolsInUse(launch);
  const here = accessAmong(inUse.map(({ tool }) => tool));
  const there = accessAmong(grant.equivalents);
  // A shell reads files too, and Claude Code itself swaps the search tools for it.
  const has = (kinds: Access[], kind: Access) => kinds.includes(kind) || (kind === 'read' && kinds.includes('shell'));

  const extra = there.filter((kind) => !has(here, kind)).map((access) => ({ access, limit: limitOn(launch, access) }));
  const isCertain = ({ limit }: { limit: Limit }) => reader.ignoresLimits || limit === 'tools';
  // What `memory` and `mcpServers` add serves those fields, and goes with them.
  const asked = accessAmong(
    inUse.filter(({ entry, origin }) => entry || origin === 'inherited').map(({ tool }) => tool),
  );
  return {
    gained: extra.filter(isCertain),
    lost: ACCESS_KINDS.filter((kind) => asked.includes(kind) && !has(there, kind) && !grant.unsettled.includes(kind)),
    doubted: extra.filter((it) => !isCertain(it)).map(({ access }) => access),
    model: model === (grant.model ?? 'inherit') ? undefined : model,
  };
}
