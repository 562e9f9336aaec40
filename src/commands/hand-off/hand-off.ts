import type { Agent } from '../../runtime/agent.ts';
import { UsageError } from '../../text/usage-error.ts';
import { type DryRunOptions, findAgent, selectAgents } from '../dry-run.ts';
import { asHeadless, type HeadlessHandOff } from './headless.ts';
import { asMcp, type McpHandOff } from './mcp.ts';
import type { HandOffRequest } from './request.ts';
import { asSdk, type SdkHandOff } from './sdk.ts';

interface HandOffs {
  headless: HeadlessHandOff;
  sdk: SdkHandOff;
  mcp: McpHandOff;
}

export interface HandOffOptions<Target extends keyof HandOffs = keyof HandOffs> extends DryRunOptions, HandOffRequest {
  as: Target;
}

function withDefinition(agent: Agent): Agent {
  if (agent.definition.scope !== 'built-in') return agent;
  throw new UsageError(`${agent.definition.id} is built into Claude Code, so there is no definition to hand off.`);
}

function onlyAgent(options: HandOffOptions): Agent {
  if (options.agent === undefined) throw new UsageError(`--as ${options.as} takes one agent, not --all.`);
  return withDefinition(findAgent(options, options.agent));
}

const MAKERS: { [Target in keyof HandOffs]: (options: HandOffOptions) => HandOffs[Target] } = {
  headless: (options) => asHeadless(onlyAgent(options), options),
  sdk: (options) => asSdk(selectAgents(options).map(withDefinition), options),
  mcp: (options) => asMcp(onlyAgent(options), options),
};

/** The agent in the form that another runner takes. */
export const handOff = <Target extends keyof HandOffs>(options: HandOffOptions<Target>): HandOffs[Target] =>
  MAKERS[options.as]({ ...options, session: 'headless' });
