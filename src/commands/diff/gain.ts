import { locate } from '../../engine/finding.ts';
import { WITHHELD } from '../../engine/masking.ts';
import type { Locatable, Place } from '../../parse/place.ts';
import type { Agent } from '../../runtime/agent.ts';
import type { Machine } from '../../runtime/context/machine.ts';
import type { Layer } from '../../runtime/context/settings-layers.ts';
import { showPathOf } from '../../runtime/show-path.ts';
import type { Range } from '../../text/range.ts';
import { groupBy, remember, type ValuePath } from '../../text/values.ts';
import { alphabetically } from '../../text/words.ts';

/** The text that brings a gain about: in the change, or at the base if the change takes it away. */
export interface Cause {
  in: Locatable;
  at: Place | Range;
  isRemoved?: boolean;
}

/** One way in which agents can do more than they could. */
export interface Gained {
  /** A sentence. Backticks mark code. */
  summary: string;
  cause?: Cause;
}

export interface Widening extends Gained {
  agents: readonly Agent[];
}

/** A change that needs a reviewer's decision, said once however many agents it affects. */
export interface Gain {
  summary: string;
  agents: string[];
  /** Null where no single line is the cause. */
  file: string | null;
  line: number | null;
  /** The line is one that the change takes away, and is counted at the base. */
  removed: boolean;
}

export const atSetting = ({ layer, path }: { layer: Layer; path: ValuePath }, isRemoved = false): Cause => ({
  in: layer.file.document,
  at: { path },
  isRemoved,
});

function placeOf(machine: Machine, { summary, cause }: Gained): Omit<Gain, 'agents'> {
  if (!cause) return { summary, file: null, line: null, removed: false };
  const { source, range } = locate(cause);
  return {
    summary: source.leadsOut ? `A gain of access ${WITHHELD}.` : summary,
    file: showPathOf(machine, source.path),
    line: source.positions(range.end)(range.start).line,
    removed: cause.isRemoved === true,
  };
}

/** The team's own come before the built-in ones, since a long list is cut short. */
function idsOf(agents: readonly Agent[]): string[] {
  const byKind = groupBy(agents, ({ definition }) => definition.scope === 'built-in');
  return [
    ...new Set([false, true].flatMap((it) => (byKind.get(it) ?? []).map(({ definition }) => definition.id).sort())),
  ];
}

export function toGains(machine: Machine, widenings: Widening[]): Gain[] {
  const placed = widenings.map((widening) => ({ place: placeOf(machine, widening), agents: widening.agents }));
  const known = new Map<readonly Agent[], string[]>();
  return [...groupBy(placed, ({ place }) => `${place.file}:${place.line} ${place.summary}`).values()]
    .map((same) => {
      const { summary, ...where } = same[0].place;
      const agents = same.length === 1 ? same[0].agents : same.flatMap((it) => it.agents);
      return { summary, agents: remember(known, agents, () => idsOf(agents)), ...where };
    })
    .sort((a, b) => alphabetically(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0));
}
