import { groupBy, remember } from '../../text/values.ts';
import type { Agent } from '../agent.ts';
import { type ReaderInUse, readersInUse } from './in-use.ts';
import type { Reader, ReaderId } from './reader.ts';
import { placeIn } from './view.ts';

export interface ReaderCoverage extends ReaderInUse {
  /** Agents of which it is not known what the reader makes. */
  open: number;
}

/** The readers that the configuration names, or that have a sign and read one of these agents. */
export function readerCoverage(agents: readonly Agent[], configured?: readonly ReaderId[]): ReaderCoverage[] {
  const covered = new Map<Reader, ReaderCoverage>();
  for (const [session, group] of groupBy(agents, (agent) => agent.session))
    for (const use of readersInUse(session, configured)) {
      const statuses = group.map((agent) =>
        agent.tree.plugin && configured ? 'open' : placeIn(agent, use).file?.reading.status,
      );
      if (!configured && !statuses.some(Boolean)) continue;
      remember(covered, use.reader, () => ({ ...use, open: 0 })).open += statuses.filter((it) => it === 'open').length;
    }
  return [...covered.values()];
}
