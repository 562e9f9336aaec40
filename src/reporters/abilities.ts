// The "Can" rows of a dry-run.
import type { CallPermission } from '../commands/call-permissions.ts';
import type { Invocation } from '../commands/invocation.ts';
import type { CallOutcome } from '../runtime/resolve/permissions.ts';
import { ACCESS_KINDS, ACCESS_WORDS, type Access } from '../spec/tools.ts';
import { groupBy } from '../text/values.ts';

const OUTCOMES: Record<CallOutcome, string> = { runs: 'runs unasked', asks: 'asks', refused: 'refused' };
const MOST_RULES = 4;

function ruleLines(permissions: CallPermission[]): string[] {
  const rules = permissions.flatMap((it) => it.rules);
  return [...groupBy(rules, ({ kind, file }) => `${kind} in ${file}`)].map(([where, group]) => {
    const texts = [...new Set(group.map(({ rule }) => rule))];
    const rest = texts.length > MOST_RULES ? `, and ${texts.length - MOST_RULES} more` : '';
    return `· ${where}: ${texts.slice(0, MOST_RULES).join(', ')}${rest}`;
  });
}

/** Another way than the tools that are made for it. */
function otherWay({ reach }: Invocation, access: Access, held: CallPermission[]): string | undefined {
  const route = reach[access];
  if (route)
    return held.some(({ tools }) => tools.includes(route[0] ?? '')) ? undefined : `through ${route.join(' → ')}`;
  if (access === 'mcp' || held.length > 0) return undefined;
  return reach.unknown ? `perhaps, through ${reach.unknown.join(' → ')}` : 'no';
}

function linesFor(invocation: Invocation, access: Access): string[] {
  const held = invocation.permissions.filter((it) => it.access === access);
  const alike = [...groupBy(held, ({ outcome, cause }) => `${outcome} ${cause}`).values()];
  const otherwise = otherWay(invocation, access, held);
  return [
    ...alike.map((group) => {
      const [{ outcome, reason }] = group;
      const tools = alike.length > 1 ? ` with ${group.flatMap((it) => it.tools).join(', ')}` : '';
      return `${ACCESS_WORDS[access]}${tools}: ${OUTCOMES[outcome]} (${group.length > 1 ? 'by the rules below' : reason})`;
    }),
    ...ruleLines(held),
    ...(otherwise ? [`${ACCESS_WORDS[access]}: ${otherwise}`] : []),
  ];
}

export const abilities = (invocation: Invocation): string[] =>
  ACCESS_KINDS.flatMap((access) => linesFor(invocation, access));
