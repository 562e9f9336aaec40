import { type Agent, isActive } from '../runtime/agent.ts';
import type { Resolution } from '../runtime/resolve/resolution.ts';
import type { Workspace } from '../runtime/workspace.ts';
import { estimateTokens } from '../text/tokens.ts';
import { agentsLoadedHere } from './roster.ts';
import { type ContextPart, startingContext } from './starting-context.ts';

/** The estimated tokens that an agent starts with, by kind of part. */
export interface ContextCost extends Record<ContextPart['kind'], number> {
  total: number;
  /** Files that lead out of the repository, and so are not counted. */
  uncounted: string[];
}

export function contextCost(launch: Resolution): ContextCost {
  const cost: ContextCost = { total: 0, prompt: 0, skill: 0, memory: 0, instructions: 0, uncounted: [] };
  for (const { kind, name, estimatedTokens, leadsOut } of startingContext(launch)) {
    cost[kind] += estimatedTokens;
    cost.total += estimatedTokens;
    if (leadsOut) cost.uncounted.push(name);
  }
  return cost;
}

export interface DescriptionTotal {
  agents: number;
  estimatedTokens: number;
}

/** Every active agent's description is in the main conversation from its first turn. */
export interface DescriptionCost {
  /** In a session started in the working directory. */
  here: DescriptionTotal;
  /** The listed agents that such a session lacks: other packages', a collection's, and those of plugins not enabled. */
  elsewhere: DescriptionTotal;
}

export function descriptionCost(workspace: Workspace, listed: Agent[]): DescriptionCost {
  const totalOf = (agents: Agent[]): DescriptionTotal => {
    const tokens = agents.filter(isActive).map(({ definition }) => estimateTokens(definition.description));
    return { agents: tokens.length, estimatedTokens: tokens.reduce((sum, it) => sum + it, 0) };
  };
  const here = agentsLoadedHere(workspace);
  const trees = new Set(here.map(({ tree }) => tree));
  return { here: totalOf(here), elsewhere: totalOf(listed.filter(({ tree }) => !trees.has(tree))) };
}
