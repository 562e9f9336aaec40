import { reachOf } from '../runtime/reach/reach.ts';
import { describeStep, type Reached } from '../runtime/reach/route.ts';
import type { Resolution } from '../runtime/resolve/resolution.ts';
import { ACCESS_KINDS } from '../spec/tools.ts';

/** For each thing that an agent can get done, the shortest route: tools, hooks, skills and agents, in order. */
export type AgentReach = Partial<Record<Reached, string[]>>;

export function describeReach(launch: Resolution): AgentReach {
  const reach = reachOf(launch);
  const routes = [...ACCESS_KINDS, 'unknown' as const].map((kind) => [kind, reach.get(kind)?.map(describeStep)]);
  return Object.fromEntries(routes.filter(([, route]) => route));
}
