import { remember } from '../../text/values.ts';
import type { Agent } from '../agent.ts';
import type { Session } from '../context/session.ts';
import { lookUp } from '../references/look-up.ts';
import { targetOf } from '../references/reference.ts';

const mainAgents = new WeakMap<Session, Agent | undefined>();

/** The agent that settings, or else a plugin's, start every session as. A plugin's may be named without its prefix. */
export const mainAgentOf = (session: Session): Agent | undefined =>
  remember(mainAgents, session, () => {
    const name =
      session.settings().text('agent')?.value ??
      session.plugins
        .loaded()
        .map((plugin) => plugin.mainAgent())
        .findLast(Boolean);
    if (name === undefined) return undefined;
    const claim = targetOf(lookUp({ kind: 'main-agent', name }, { session }))?.claim;
    // A plugin that the repository only declares starts nothing.
    return claim && session.names().has(claim.tree) ? { ...claim, session } : undefined;
  });

/** Such an agent needs the tools that subagents never get. */
export const isAlsoMainAgent = ({ definition, session }: Agent): boolean =>
  definition.options.initialPrompt !== undefined || mainAgentOf(session)?.definition === definition;
