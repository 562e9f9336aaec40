import type { AgentReach } from '../commands/agent-reach.ts';
import { ACCESS_KINDS, type Access } from '../spec/tools.ts';

interface Abilities {
  access?: Access[];
  reach?: Access[] | AgentReach;
}

/** What an agent reaches that its own tools do not give. */
export const beyondTools = ({ access = [], reach = [] }: Abilities): Access[] =>
  ACCESS_KINDS.filter((kind) => (Array.isArray(reach) ? reach.includes(kind) : reach[kind]) && !access.includes(kind));

/** As in `read shell (write network)`. */
export function accessWords(agent: Abilities): string[] {
  const indirect = beyondTools(agent);
  return [...(agent.access ?? []), ...(indirect.length > 0 ? [`(${indirect.join(' ')})`] : [])];
}

export const accessLegend = (agents: Abilities[]): string[] =>
  agents.some((agent) => beyondTools(agent).length > 0)
    ? ['Access in brackets is through a shell, a hook, a skill or another agent.']
    : [];
