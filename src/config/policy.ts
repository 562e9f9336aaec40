import type { Policy } from '../rules/context.ts';

const DENY_LISTS = ['denyTools', 'denyAccess', 'denyPermissionModes'] as const;

/** Deny lists add up, so that tightening one never lifts another; only an empty list clears. Elsewhere the later wins. */
export function combinePolicies(earlier: Policy, later: Policy): Policy {
  const lists = DENY_LISTS.filter((key) => later[key]?.length).map((key) => [
    key,
    [...new Set([...(earlier[key] ?? []), ...(later[key] ?? [])])],
  ]);
  return { ...earlier, ...later, ...Object.fromEntries(lists) };
}
