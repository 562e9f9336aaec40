// The columns of `list` for other programs.
import type { ListedAgent } from '../commands/list.ts';
import type { InReader } from '../commands/reader-invocation.ts';
import { READER_IDS, READERS } from '../runtime/readers/in-use.ts';

function cellOf(inReader: InReader | undefined): string {
  if (!inReader) return '-';
  const { status, access } = inReader;
  if (status === 'loads' || status === 'manual') return access.join(' ') || '-';
  return { rejected: 'rejected', replaced: 'replaced', unread: 'not read', open: 'not known' }[status];
}

/** A column for each reader that counts for any of the agents. */
export function readerColumns(agents: ListedAgent[]): { titles: string[]; cellsOf(agent: ListedAgent): string[] } {
  const entryIn = ({ readers }: ListedAgent, id: string) => readers?.find(({ reader }) => reader === id);
  const shown = READER_IDS.filter((id) => agents.some((agent) => entryIn(agent, id)));
  return {
    titles: shown.map((id) => READERS[id].title),
    cellsOf: (agent) => shown.map((id) => cellOf(entryIn(agent, id))),
  };
}

export const readersLegend = (agents: ListedAgent[]): string[] =>
  agents.some(({ readers }) => readers)
    ? ["Another program's column has the access that it is known to give; `dry-run --reader` says more."]
    : [];
