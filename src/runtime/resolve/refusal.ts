import { TERMINAL_ONLY_AGENT } from '../../spec/built-in-agents.ts';
import { MODEL_FAMILIES } from '../../spec/models.ts';
import type { Agent, Standing } from '../agent.ts';
import type { PermissionRule } from '../context/permission-rules.ts';
import type { Definition } from '../load/definition.ts';
import { agentsNamedBy } from '../load/tool-list.ts';
import { type Call, sessionKindOf } from './call.ts';
import { mainAgentOf } from './main-agent.ts';
import { resolveTools, type ToolResolution } from './tools.ts';

/** Why Claude Code will not start an agent. */
export type Refusal =
  | { kind: 'not-active'; standing: Exclude<Standing, { status: 'active' }> }
  /** The rule denies this agent by name, or the Agent tool altogether. */
  | { kind: 'denied'; rule: PermissionRule }
  | { kind: 'main-agent'; main: Definition }
  | { kind: 'terminal-only' | 'call-model' | 'no-tools' | 'only-conditional-tools' };

/** The agents that one may start. `Agent(a, b)` limits only the main agent. */
export function spawnsOf(
  { definition: { options } }: Agent,
  { granted }: ToolResolution,
  call: Call,
): string[] | 'any' {
  if (!granted.includes('Agent')) return [];
  const entries = options.tools?.filter(({ name }) => name === 'Agent') ?? [];
  const isLimited = call.runAs === 'main' && !options.inheritsTools && entries.some(({ specifier }) => specifier);
  return isLimited ? [...new Set(entries.flatMap(agentsNamedBy))] : 'any';
}

const AS_MAIN: Call = { runAs: 'main' };

export function refusalOf(agent: Agent, call: Call, standing: Standing, tools: ToolResolution): Refusal | undefined {
  if (standing.status !== 'active') return { kind: 'not-active', standing };
  if (call.runAs === 'main') return undefined;
  const { definition, session } = agent;
  const { rules } = session.settings();
  if (definition.scope === 'built-in' && definition.id === TERMINAL_ONLY_AGENT && sessionKindOf(call) !== 'terminal')
    return { kind: 'terminal-only' };
  // A forking skill goes round the Agent tool, and so round all that limits it.
  const rule = call.skill ? undefined : (rules.denialOfAgent(definition.id) ?? rules.denialOfTool('Agent'));
  if (rule) return { kind: 'denied', rule };
  if (call.callModel && !MODEL_FAMILIES.has(call.callModel)) return { kind: 'call-model' };
  if (tools.isRefused) {
    const mayLaunch = tools.decisions.some(({ entry, outcome }) => entry && outcome === 'conditional');
    return { kind: mayLaunch ? 'only-conditional-tools' : 'no-tools' };
  }
  const main = call.skill ? undefined : mainAgentOf(session);
  const spawns = main ? spawnsOf(main, resolveTools(main, AS_MAIN), AS_MAIN) : 'any';
  return !main || spawns === 'any' || spawns.includes(definition.id)
    ? undefined
    : { kind: 'main-agent', main: main.definition };
}
