import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../../src/text/values.ts';

/** A line for each value that differs between two recordings. */
export function differences(old: unknown, now: unknown, at: string): string[] {
  if (isDeepStrictEqual(old, now)) return [];
  if (!isRecord(old) || !isRecord(now))
    return [`${at}: ${JSON.stringify(old) ?? 'nothing'} → ${JSON.stringify(now) ?? 'nothing'}`];
  return Object.keys({ ...old, ...now }).flatMap((key) => differences(old[key], now[key], `${at} ${key}`));
}
