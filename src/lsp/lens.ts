import type { CodeLens } from 'vscode-languageserver';
import { describeInvocation } from '../commands/invocation.ts';
import { type ListedAgent, listAgents } from '../commands/list.ts';
import { beyondTools } from '../reporters/access.ts';
import { invocationAsText } from '../reporters/invocation.ts';
import { screenOf } from '../reporters/layout.ts';
import type { Agent } from '../runtime/agent.ts';
import { printable } from '../text/printable.ts';
import { count } from '../text/words.ts';
import { DRY_RUN } from './names.ts';
import type { View } from './view.ts';

/** Half of a laptop's screen. */
const DRY_RUN_WIDTH = 64;

function summaryOf({ status, reason, shadowedBy, modelName, maxTurns, access, reach }: ListedAgent): string {
  if (status === 'skipped') return `Does not load: ${reason}`;
  if (status === 'shadowed') return `Shadowed by ${shadowedBy}`;
  if (reason) return `Does not launch: ${reason}`;
  const indirect = beyondTools({ access, reach });
  return [
    modelName === 'inherit' ? "parent's model" : modelName,
    access.join(', ') || 'no access of its own',
    ...(indirect.length > 0 ? [`reaches ${indirect.join(', ')}`] : []),
    maxTurns === null ? 'no turn limit' : count(maxTurns, 'turn'),
  ].join(' · ');
}

export function lensSaying(title: string, uri: string): CodeLens {
  const top = { line: 0, character: 0 };
  // VS Code draws `$(name)` as an icon.
  const command = { title: printable(title).replaceAll('$(', '$ ('), command: DRY_RUN, arguments: [uri] };
  return { range: { start: top, end: top }, command };
}

/** The agent's row in `list`, as a line above it. */
export const lensesFor = ({ options, document }: View): CodeLens[] =>
  listAgents(options)
    .agents.slice(0, 1)
    .map((listed) => lensSaying(summaryOf(listed), document.uri));

export const dryRunText = (agent: Agent): string =>
  invocationAsText(describeInvocation(agent), screenOf(false, DRY_RUN_WIDTH));
