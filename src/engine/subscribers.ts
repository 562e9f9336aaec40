import { RULES } from '../rules/index.ts';
import type { Rule } from '../rules/rule.ts';
import { groupBy } from '../text/values.ts';

interface Subscriber<Context> {
  rule: Rule;
  handle(outcome: unknown, context: Context): void;
}

const BY_KIND = groupBy(
  RULES.flatMap((rule) => Object.entries(rule.on ?? {}).map(([kind, handle]) => ({ kind, rule, handle }))),
  ({ kind }) => kind,
);

/** The rules that handle a kind of outcome. The type of `on` has already matched each with its outcome and context. */
export const subscribersTo = <Context>(kind: string) => (BY_KIND.get(kind) ?? []) as Subscriber<Context>[];
