// What an agent gains in the other programs that read its file.
import type { Agent } from '../../runtime/agent.ts';
import { readersInUse } from '../../runtime/readers/in-use.ts';
import { type ReaderView, viewOf } from '../../runtime/readers/view.ts';
import { ACCESS_WORDS, type Access } from '../../spec/tools.ts';
import { groupBy } from '../../text/values.ts';
import { list } from '../../text/words.ts';
import type { Widening } from './gain.ts';
import type { Side, Sides } from './sides.ts';

const accessIn = (view?: ReaderView): Access[] => (view?.loads ? [...view.access, ...view.unsettled] : []);

function gainsFor(old: Agent | undefined, now: Agent, { before, after }: Sides): Widening[] {
  const counted = ({ project }: Side, agent?: Agent) =>
    agent ? readersInUse(agent.session, project.config.readers) : [];
  // A reader that counts on either side counts on both, so that the change cannot drop it.
  const uses = groupBy([...counted(after, now), ...counted(before, old)], ({ reader }) => reader);
  const gains = [...uses.values()].flatMap(([use]) => {
    if (!use) return [];
    const [view, had] = [viewOf(now, use), accessIn(old && viewOf(old, use))];
    const more = accessIn(view).filter((kind) => !had.includes(kind) && !(kind === 'read' && had.includes('shell')));
    return more.length > 0 ? { view, abilities: list(more.map((kind) => ACCESS_WORDS[kind])) } : [];
  });
  return [...groupBy(gains, ({ abilities }) => abilities)].map(([abilities, group]) => {
    const standing = group[0]?.view.standing;
    const document = standing?.status === 'replaced' ? standing.by.document : now.definition.document;
    return {
      summary: `In ${list(group.map(({ view }) => view.reader.title))}, can now ${abilities}.`,
      cause: { in: document, at: { path: ['tools'] } },
      agents: [now],
    };
  });
}

/** `isSaid` tells the agents whose gain in Claude Code already needs a decision. */
export const readerGains = (sides: Sides, isSaid: (agent: Agent) => boolean): Widening[] =>
  sides.pairs().flatMap(([old, now]) => (now?.definition.markdown && !isSaid(now) ? gainsFor(old, now, sides) : []));
