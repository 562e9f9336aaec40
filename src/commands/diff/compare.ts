import type { Agent } from '../../runtime/agent.ts';
import { withoutTokens } from '../../text/mask.ts';
import { agentGains } from './agent-gains.ts';
import { type AgentChange, agentChanges } from './changes.ts';
import { configGains } from './config-gains.ts';
import { type Gain, toGains, type Widening } from './gain.ts';
import { policyGains } from './policy-gains.ts';
import { readerGains } from './reader-gains.ts';
import { lineEndGains } from './scripts-in-use.ts';
import { sessionGains, voidedLayers } from './session-gains.ts';
import { sharedGains } from './shared-gains.ts';
import type { Sides } from './sides.ts';
import { skillGains } from './skill-gains.ts';
import { type LeftOut, unchecked } from './unchecked.ts';
import { notCompared } from './uncompared.ts';

export interface Comparison {
  /** All that needs a decision. */
  gains: Gain[];
  /** Agents that could not be read. Like a gain, one of these stops the gate. */
  unchecked: LeftOut[];
  /** How each agent's own effect differs, for better or worse. */
  changes: AgentChange[];
  /** Whether settings, servers, hooks or the configuration changed, which may have narrowed what agents can do. */
  contextChanged: boolean;
  notCompared: LeftOut[];
}

const CONTEXT_FILE =
  /[\\/](?:settings(?:\.local)?|\.mcp|hooks|plugin|marketplace|\.?agentlint)\.json$|[\\/](?:skills|commands)[\\/]/;

/** What a settings file no longer holds, because it no longer parses, is said once with the fault. */
function isPartOfAnother(sides: Sides): (widening: Widening) => boolean {
  const voided = new Set(
    sides.sessions().flatMap((pair) => voidedLayers(pair).map(({ file }) => file.document.source.path)),
  );
  return ({ cause }) => cause?.isRemoved === true && voided.has(cause.in.source.path);
}

const amongAgentsOf = (widenings: Widening[]): ((agent: Agent) => boolean) => {
  const definitions = new Set<Agent['definition']>();
  for (const agents of new Set(widenings.map((it) => it.agents)))
    for (const it of agents) definitions.add(it.definition);
  return ({ definition }) => definitions.has(definition);
};

export function compare(sides: Sides): Comparison {
  const ofAgents = agentGains(sides);
  const widenings = [
    ...ofAgents,
    ...sides.sessions().flatMap((pair) => [sessionGains, sharedGains, skillGains].flatMap((find) => find(pair, sides))),
    ...readerGains(sides, amongAgentsOf(ofAgents)),
    ...lineEndGains(sides),
    ...configGains(sides),
    ...policyGains(sides, amongAgentsOf(ofAgents)),
  ];
  const isRepeat = isPartOfAnother(sides);
  return withoutTokens({
    gains: toGains(
      sides.after.workspace.machine,
      widenings.filter((it) => !isRepeat(it)),
    ),
    unchecked: unchecked(sides),
    changes: agentChanges(sides, amongAgentsOf(widenings)),
    contextChanged: [...sides.changed].some((file) => CONTEXT_FILE.test(file)),
    notCompared: notCompared(sides),
  });
}

export const needsDecision = ({ gains, unchecked }: Comparison): boolean => gains.length + unchecked.length > 0;
