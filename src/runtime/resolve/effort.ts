import { EFFORT_LEVELS } from '../../spec/fields.ts';
import { EFFORT_BY_MODEL, OTHER_MODELS_EFFORT } from '../../spec/models.ts';
import type { Agent } from '../agent.ts';
import type { Setting } from '../context/settings.ts';
import { readEffort } from '../load/options.ts';
import { applies, type Call, type Run } from './call.ts';

export type EffortSource = 'variable' | 'call' | 'skill' | 'field' | 'setting' | 'default';

export interface EffortChoice {
  /** The level that is sent to the API, if any is. */
  level: string | null;
  source: EffortSource;
  asked: string | number | null;
  /** Why the level is not the one asked for. */
  change?: { kind: 'model-takes-none' | 'model-lacks' | 'number' } | { kind: 'capped'; by: Setting };
}

export const EFFORT_VARIABLE = 'CLAUDE_CODE_EFFORT_LEVEL';

const rankOf = (level: unknown): number => EFFORT_LEVELS.indexOf(level as string);

export function resolveEffort({ definition, session }: Agent, call: Call, run: Run, model: string): EffortChoice {
  const facts = EFFORT_BY_MODEL.find(({ models }) => models.test(model)) ?? OTHER_MODELS_EFFORT;
  const settings = session.settings();
  const candidates: [string | number | undefined, EffortSource][] = [
    [readEffort(settings.variable(EFFORT_VARIABLE)?.value), 'variable'],
    [run === 'main' ? undefined : call.callEffort, 'call'],
    [call.skill?.effort, 'skill'],
    [applies('effort', run) ? definition.options.effort : undefined, 'field'],
    [readEffort(settings.text('effortLevel')?.value), 'setting'],
  ];
  const [asked = facts.usual, source = 'default'] = candidates.find(([value]) => value !== undefined) ?? [];
  if (facts.usual === null) return { level: null, source, asked, change: { kind: 'model-takes-none' } };
  if (typeof asked !== 'string') return { level: null, source, asked, change: { kind: 'number' } };

  // The lowest ceiling holds, whichever layer sets it.
  const [cap] = settings
    .all('maxEffortLevel')
    .filter(({ value }) => rankOf(value) >= 0 && rankOf(value) < rankOf(asked))
    .sort((a, b) => rankOf(a.value) - rankOf(b.value));
  const level = cap ? (cap.value as string) : asked;
  if (facts.lacks?.includes(level)) return { level: 'high', source, asked, change: { kind: 'model-lacks' } };
  return { level, source, asked, change: cap && { kind: 'capped', by: cap } };
}
