import { GUARD_EVENTS, HOOK_EVENTS } from '../../spec/fields.ts';
import type { SchemaIssue } from '../../spec/validate.ts';
import { isRecord, type ValuePath } from '../../text/values.ts';

/** Claude Code looks this many levels into a header for stray guard hooks, and not into these keys. */
const SEARCH_DEPTH = 4;
const UNSEARCHED_KEYS = ['mcpServers', 'metadata'];

const isFilled = (value: unknown): boolean => value !== null && !(Array.isArray(value) && value.length === 0);

const isMatcherGroup = (value: unknown): boolean =>
  isRecord(value) && Array.isArray(value.hooks) && value.hooks.length > 0;

function strayGuardIn(value: unknown, path: ValuePath): ValuePath | undefined {
  if (typeof value !== 'object' || value === null || path.length === SEARCH_DEPTH) return undefined;
  for (const key in value) {
    const inner: unknown = (value as Record<string, unknown>)[key];
    if (typeof inner !== 'object' && !GUARD_EVENTS.includes(key)) continue;
    const innerPath = [...path, Array.isArray(value) ? Number(key) : key];
    if (GUARD_EVENTS.includes(key) && isFilled(inner)) return innerPath;
    const found = strayGuardIn(inner, innerPath);
    if (found) return found;
  }
  return undefined;
}

/** Where a header holds what may be a guard hook in a place that it is never read from. */
export function findStrayGuard(fields: Record<string, unknown>): ValuePath | undefined {
  for (const key in fields) {
    const value = fields[key];
    if (key === 'hooks' || UNSEARCHED_KEYS.includes(key)) continue;
    if (GUARD_EVENTS.includes(key) ? isFilled(value) : isMatcherGroup(value)) return [key];
    const found = typeof value === 'object' ? strayGuardIn(value, [key]) : undefined;
    if (found) return found;
  }
  if (!isRecord(fields.hooks)) return undefined;
  if (isMatcherGroup(fields.hooks)) return ['hooks', 'hooks'];
  for (const [event, value] of Object.entries(fields.hooks)) {
    if (!HOOK_EVENTS.includes(event) && isMatcherGroup(value)) return ['hooks', event];
    const found = strayGuardIn(value, ['hooks', event]);
    if (found) return found;
  }
  return undefined;
}

/** Whether a fault under `hooks` makes Claude Code skip the whole agent, where most only lose that hook. */
export function isFatalHookIssue({ path, kind, value }: SchemaIssue): boolean {
  if (path[0] !== 'hooks') return false;
  return path.length === 1 ? Boolean(value) : kind !== 'unknown-key' && GUARD_EVENTS.includes(String(path[1]));
}
