import { FIELD_NAMES, type FieldName } from '../spec/fields.js';
import type { AgentContext } from './context.js';
import type { Rule } from './rule.js';

// Sets of triggers are bit masks, so that the rules for each kind of header are picked once and then looked up.
const CONDITIONS = ['irregular-header', 'schema-issue', 'policy'] as const;
const BITS = new Map([...FIELD_NAMES, ...CONDITIONS].map((trigger, index) => [trigger, 2 ** index]));

const bitOf = (trigger: FieldName | (typeof CONDITIONS)[number]): number => BITS.get(trigger) as number;

export function triggersOf({ definition, markdown, head, isIntact, repair, preferences }: AgentContext): number {
  let triggers = 0;
  for (const key in definition.fields) triggers |= BITS.get(key) ?? 0;
  const hasPlainClosing = !markdown || /\n---\r?\n$/.test(head.slice(-7));
  if (!isIntact || repair || !hasPlainClosing) triggers |= bitOf('irregular-header');
  if (definition.issues.length > 0 || definition.skipped) triggers |= bitOf('schema-issue');
  if (Object.keys(preferences.policy).length > 0) triggers |= bitOf('policy');
  return triggers;
}

export const isTriggered = ({ when, checkFile, checkAgent }: Rule, triggers: number): boolean =>
  (checkFile ?? checkAgent) !== undefined && (when?.some((trigger) => triggers & bitOf(trigger)) ?? true);
