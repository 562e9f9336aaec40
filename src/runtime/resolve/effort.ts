import { EFFORT_BY_MODEL, OTHER_MODELS_EFFORT } from '../../spec/models.js';
import type { Agent } from '../agent.js';
import { readEffort } from '../load/options.js';
import type { Call } from './call.js';

export interface EffortChoice {
  /** The level that is sent to the API, if any is. */
  level: string | null;
  reason: string;
}

export function resolveEffort({ definition, session }: Agent, model: string, call: Call = {}): EffortChoice {
  const facts = EFFORT_BY_MODEL.find(({ models }) => models.test(model)) ?? OTHER_MODELS_EFFORT;
  if (facts.usual === null) return { level: null, reason: 'the model takes none' };
  const settings = session.settings();
  const candidates: [string | number | undefined, string][] = [
    [readEffort(settings.variable('CLAUDE_CODE_EFFORT_LEVEL')?.value), 'CLAUDE_CODE_EFFORT_LEVEL'],
    [call.runAs === 'main' || call.runAs === 'teammate' ? undefined : definition.options.effort, 'the `effort` field'],
    [readEffort(settings.text('effortLevel')?.value), '`effortLevel` in settings'],
  ];
  const [level, reason] = candidates.find(([value]) => value !== undefined) ?? [facts.usual, "the model's default"];
  if (typeof level !== 'string')
    return { level: null, reason: `${reason} is the number ${level}, which is not sent as a level` };
  return facts.lacks?.includes(level) ? { level: 'high', reason: `the model lacks \`${level}\`` } : { level, reason };
}
