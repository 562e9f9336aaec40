import { accessWords } from '../../runtime/readers/reasons.ts';
import type { ReaderView } from '../../runtime/readers/view.ts';
import { IN_FOREGROUND } from '../../runtime/resolve/call.ts';
import { accessAmong, resolve } from '../../runtime/resolve/resolution.ts';
import { withinReach } from '../../runtime/resolve/tools.ts';
import { type Access, accessOf } from '../../spec/tools.ts';
import { code, list } from '../../text/words.ts';
import type { AgentContext } from '../context.ts';
import { byReaders, remedyFor } from './readers.ts';

/** Reports the denied tools that only other programs give. `breachBy` words what the policy denies about a tool. */
export function reportToolsInReaders(
  context: AgentContext,
  views: readonly ReaderView[],
  deniedAccess: readonly Access[],
  breachBy: (tool: string) => string | undefined,
): void {
  const { agent, definition, report } = context;
  const held = definition.skipped ? [] : withinReach(resolve(agent, IN_FOREGROUND).tools).map(({ tool }) => tool);
  const heldAccess = accessAmong(held);
  const isNews = (tool: string) => {
    const access = accessOf(tool);
    return !held.includes(tool) && !(access && deniedAccess.includes(access) && heldAccess.includes(access));
  };
  const deniedIn = ({ equivalents }: ReaderView) =>
    [...new Set(equivalents)].filter((it) => isNews(it) && breachBy(it));
  const breaching = views.filter((view) => deniedIn(view).length > 0);
  if (breaching.length > 0) {
    const clauses = byReaders(breaching, (view, names) => `${list(deniedIn(view).map(code))} in ${names}`);
    report({
      at: { path: ['tools'] },
      subject: breaching.map((view) => `${view.reader.id} ${deniedIn(view)}`).join(' '),
      message: `The agent gets the like of ${clauses.join(', and of ')}, which the policy denies. ${remedyFor(context, breaching).advice}`,
    });
  }

  // Only where a list of tools would settle the doubt.
  const doubtsIn = ({ unsettled, reader }: ReaderView) =>
    reader.readOnlyField ? [] : unsettled.filter((kind) => deniedAccess.includes(kind) && !heldAccess.includes(kind));
  const doubtful = views.filter((view) => doubtsIn(view).length > 0 && !breaching.includes(view));
  if (doubtful.length === 0) return;
  const clauses = byReaders(doubtful, (view, names) => `${accessWords(doubtsIn(view), 'or')} in ${names}`);
  report({
    at: { path: ['tools'], part: 'key' },
    subject: 'unsettled',
    severity: 'warning',
    message: `It is not known whether the agent can ${clauses.join(', or ')}, which the policy denies. List only what it needs in \`tools\`.`,
  });
}
