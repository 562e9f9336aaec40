import type { Claim } from './context/names.ts';
import type { Session } from './context/session.ts';
import { builtInTree } from './load/built-in.ts';
import type { Definition } from './load/definition.ts';
import type { SkipCause } from './load/skip.ts';

/** A definition in its surroundings. */
export interface Agent extends Claim {
  session: Session;
}

export type Standing =
  { status: 'active' } | { status: 'shadowed'; by: Definition } | { status: 'skipped'; cause: SkipCause };

/** The loading definitions of this agent's name, in its own tree and every competing one, the winner first. */
export const namesakesOf = ({ definition: { id }, tree, session }: Agent): Definition[] =>
  session
    .names(tree)
    .claims(id)
    .flatMap((claim) => claim.tree.byId().get(id) ?? []);

export function standingOf({ definition, tree, session }: Agent): Standing {
  if (definition.skipped) return { status: 'skipped', cause: definition.skipped };
  if (session.barOnTree(tree)) return { status: 'skipped', cause: { kind: 'plugin-only' } };
  const winner = session.names(tree).winner(definition.id)?.definition ?? definition;
  return winner === definition ? { status: 'active' } : { status: 'shadowed', by: winner };
}

/** The built-in agents that no custom one replaces. */
export const builtInAgents = (session: Session): Agent[] =>
  builtInTree()
    .content()
    .definitions.filter(({ id }) => !session.find(id))
    .map((definition) => ({ definition, tree: builtInTree(), session }));

/** The agent that answers to an exact id, custom or built in. */
export function agentNamed(session: Session, id: string): Agent | undefined {
  const claim = session.find(id);
  return claim ? { ...claim, session } : builtInAgents(session).find(({ definition }) => definition.id === id);
}

export const isActive = (agent: Agent): boolean => standingOf(agent).status === 'active';
