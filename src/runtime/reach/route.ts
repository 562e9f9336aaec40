import type { Access } from '../../spec/tools.ts';
import { maskText } from '../../text/mask.ts';
import { shorten } from '../../text/words.ts';
import type { Hook } from '../load/options.ts';
import type { ListEntry } from '../load/tool-list.ts';
import type { ToolDecision } from '../resolve/tools.ts';

export type Step =
  | { kind: 'tool'; decision: ToolDecision }
  | { kind: 'hook'; hook: Hook }
  | { kind: 'preload'; entry: ListEntry }
  | { kind: 'skill' | 'agent'; name: string }
  /** Without its text where the skill is linked in from outside the repository. */
  | { kind: 'command'; command?: string };

/** From an agent to something that it can do. The first step is in its own definition. */
export type Route = [Step, ...Step[]];

/** `unknown` is an MCP server that may do anything, since nothing says what it does. */
export type Reached = Access | 'unknown';

/** What can be done, each by its shortest route. */
export type Reach = ReadonlyMap<Reached, Route>;

export const reachBy = (route: Route, kinds: readonly Reached[]): Reach => new Map(kinds.map((kind) => [kind, route]));

export const behind = (step: Step, reach: Reach): Reach =>
  new Map([...reach].map(([kind, route]) => [kind, [step, ...route]]));

/** A tie goes to the earlier. */
export function shortest(reaches: readonly Reach[]): Reach {
  const best = new Map<Reached, Route>();
  for (const reach of reaches) {
    for (const [kind, route] of reach) if (route.length < (best.get(kind)?.length ?? Infinity)) best.set(kind, route);
  }
  return best;
}

export function describeStep(step: Step): string {
  switch (step.kind) {
    case 'tool':
      return step.decision.tool;
    case 'hook':
      return `its ${step.hook.event} hook`;
    case 'preload':
      return `preloaded /${step.entry.text}`;
    case 'skill':
      return `/${step.name}`;
    case 'agent':
      return step.name;
    case 'command':
      return step.command === undefined ? 'its command' : `!${shorten(maskText(step.command), 40)}`;
  }
}

export const describeRoute = (route: Route): string => route.map(describeStep).join(' → ');
