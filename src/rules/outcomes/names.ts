import type { Agent } from '../../runtime/agent.ts';
import type { Definition } from '../../runtime/load/definition.ts';
import type { SkipCause } from '../../runtime/load/skip.ts';
import { BUILT_IN_AGENTS } from '../../spec/release.ts';
import type { AgentContext } from '../context.ts';
import type { Emit } from './emit.ts';

/** How an agent's name fares among the others. */
export interface NameOutcomes {
  /** Every loading file of the name in this tree, this one included. */
  duplicateName: Definition[];
  /** A name in several scopes. `rivals` has the winner first, and `other` is the one to set this file against. */
  shadowing: { rivals: Definition[]; other: Definition; wins: boolean };
  replacesBuiltIn: Definition;
  untrustedNamesake: SkipCause;
}

function classifyRivalry({ definition, session }: Agent, rivals: Definition[], emit: Emit<NameOutcomes>): void {
  const [winner, runnerUp] = rivals;
  if (!winner || !runnerUp || !rivals.includes(definition)) return;
  if (rivals.every(({ path }) => session.machine.isSameFile(path, definition.path))) return;
  const wins = winner === definition;
  // One clash, one outcome: on the winner, unless that is not the user's to change.
  const belongsToWinner = winner.scope !== 'managed' && winner.scope !== 'flag';
  if (belongsToWinner === wins) emit('shadowing', { rivals, other: wins ? runnerUp : winner, wins });
}

export function classifyName({ agent, inPlugin }: AgentContext, isIntact: boolean, emit: Emit<NameOutcomes>): void {
  const { definition, tree, session } = agent;
  const { id, skipped } = definition;
  if (skipped?.kind === 'untrusted-namesake') emit('untrustedNamesake', skipped);
  if (skipped) return;
  const namesakes = tree.byId().get(id);
  if (namesakes && namesakes.length > 1) emit('duplicateName', namesakes);
  if (isIntact && BUILT_IN_AGENTS.includes(id)) emit('replacesBuiltIn', definition);
  if (inPlugin) return;
  const claims = session.names(tree).claims(id);
  if (claims.length > 1)
    classifyRivalry(
      agent,
      claims.map((claim) => claim.definition),
      emit,
    );
}
