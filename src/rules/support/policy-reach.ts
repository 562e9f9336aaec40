// `denyAccess`, held against what an agent reaches without a tool that is made for it.
import type { Place } from '../../parse/place.ts';
import { parseMcpName } from '../../runtime/context/servers.ts';
import { waysOf } from '../../runtime/reach/reach.ts';
import { describeRoute, describeStep, type Route, type Step } from '../../runtime/reach/route.ts';
import type { Resolution } from '../../runtime/resolve/resolution.ts';
import type { ToolDecision } from '../../runtime/resolve/tools.ts';
import { ACCESS_WORDS, type Access } from '../../spec/tools.ts';
import { groupBy } from '../../text/values.ts';
import { code, list } from '../../text/words.ts';
import type { AgentContext } from '../context.ts';

export const placeOfTool = ({ entry, origin }: ToolDecision): Place =>
  entry?.place ?? { path: origin === 'inherited' ? ['tools'] : [origin] };

function placeOf(step: Step): Place {
  if (step.kind === 'tool') return placeOfTool(step.decision);
  return step.kind === 'preload' ? step.entry.place : { path: step.kind === 'hook' ? step.hook.path : [] };
}

/** Tools that come together, as inherited ones do, are closed off together. */
const sourceOf = (step: Step): unknown => (step.kind === 'tool' ? (step.decision.entry ?? step.decision.origin) : step);

function serverAtEndOf(route: Route): string {
  const last = route.at(-1);
  return (last?.kind === 'tool' && parseMcpName(last.decision.tool)?.server) || '';
}

/** `reported` are the tools that break the policy by themselves. */
export function reportReach(
  { report }: AgentContext,
  launch: Resolution,
  denied: readonly Access[],
  reported: ToolDecision[],
): void {
  const said = new Set<unknown>(reported.map(({ entry, origin }) => entry ?? origin));
  const ways = waysOf(launch).flatMap((reach) => {
    const kinds = denied.filter((kind) => reach.has(kind));
    const route = reach.get(kinds[0] ?? 'unknown');
    return route && !said.has(sourceOf(route[0])) ? { kinds, route } : [];
  });
  for (const group of groupBy(ways, ({ route }) => sourceOf(route[0])).values()) {
    const { kinds, route } = group.find((way) => way.kinds.length > 0) ?? group[0];
    const at = placeOf(route[0]);
    const through = describeRoute(route);
    if (kinds.length > 0) {
      report({
        at,
        subject: `${kinds.join(' ')} through ${group.map((way) => describeStep(way.route[0])).join(' ')}`,
        message: `The agent can ${list(kinds.map((kind) => ACCESS_WORDS[kind]))} through ${through}, and the policy denies that. Take away the first step.`,
      });
      continue;
    }
    const servers = [...new Set(group.map((way) => serverAtEndOf(way.route)))];
    report({
      at,
      severity: 'warning',
      subject: `unknown ${servers.join(' ')}`,
      message: `The policy denies ${list([...denied])} access, and there is no telling what ${list(servers.map(code))} can do (through ${through}). Say so under \`serverAccess\` in the configuration.`,
    });
  }
}
