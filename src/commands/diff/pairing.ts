import { groupBy, remember } from '../../text/values.ts';

export type Paired<Item> = [old: Item | undefined, now: Item | undefined];

/**
 * Which of today's items is which of the base's, by the first key that two share. The later keys find what was moved or
 * renamed, and are worked out only for what is left over.
 */
export function pairUp<Item>(olds: Item[], nows: Item[], keys: ((item: Item) => unknown)[]): Paired<Item>[] {
  const [gone, arrived] = [new Set(olds), new Set(nows)];
  const pairs: Paired<Item>[] = [];
  for (const keyOf of keys) {
    if (gone.size === 0 || arrived.size === 0) break;
    const candidates = groupBy([...arrived].reverse(), keyOf);
    for (const old of gone) {
      const now = candidates.get(keyOf(old))?.pop();
      if (now === undefined) continue;
      pairs.push([old, now]);
      gone.delete(old);
      arrived.delete(now);
    }
  }
  return [
    ...pairs,
    ...[...gone].map((old): Paired<Item> => [old, undefined]),
    ...[...arrived].map((now): Paired<Item> => [undefined, now]),
  ];
}

/** Text as it is whatever the checkout does to line ends. */
export const withPlainLineEnds = (text: string): string => text.replaceAll('\r\n', '\n');

/** Agents tend to share their tools, so what is worked out for one old and one new set holds for many. */
export function oncePerPair<Old extends object, Now extends object, Answer>(
  compare: (old: Old, now: Now) => Answer,
): (old: Old, now: Now) => Answer {
  const answers = new WeakMap<Old, WeakMap<Now, Answer>>();
  return (old, now) =>
    remember(
      remember(answers, old, () => new WeakMap()),
      now,
      () => compare(old, now),
    );
}
