import type { Session } from './context/session.js';
import type { Definition } from './load/definition.js';
import type { AgentTree } from './load/tree.js';

/** A definition in its surroundings. */
export interface Agent {
  definition: Definition;
  tree: AgentTree;
  session: Session;
}

export type Standing =
  { status: 'active' } | { status: 'shadowed'; by: Definition } | { status: 'skipped'; reason: string };

/** The loading definitions of this agent's name in each competing tree, highest precedence first. */
export function namesakesOf({ definition, tree, session }: Agent): Definition[][] {
  const groups: Definition[][] = [];
  for (const rival of session.rivalsOf(tree)) {
    const namesakes = rival.byId().get(definition.id);
    if (namesakes) groups.push(namesakes);
  }
  return groups;
}

export function standingOf(agent: Agent): Standing {
  const { definition } = agent;
  if (definition.skipped) return { status: 'skipped', reason: definition.skipped };
  const winner = namesakesOf(agent)[0]?.[0] ?? definition;
  return winner === definition ? { status: 'active' } : { status: 'shadowed', by: winner };
}

export const isActive = (agent: Agent): boolean => standingOf(agent).status === 'active';
