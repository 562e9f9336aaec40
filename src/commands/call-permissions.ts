import type { RuleKind } from '../runtime/context/permission-rules.ts';
import type { CallOutcome, Permission } from '../runtime/resolve/permissions.ts';
import { fileOf, permissionReason } from '../runtime/resolve/reasons.ts';
import type { Resolution } from '../runtime/resolve/resolution.ts';
import { ACCESS_KINDS, type Access } from '../spec/tools.ts';
import { maskName } from '../text/mask.ts';
import { groupBy } from '../text/values.ts';

/** The fate of an ordinary call to some tools that fare alike. */
export interface CallPermission {
  access: Access;
  tools: string[];
  outcome: CallOutcome;
  /** With `safety-check`, it runs only if auto mode's check agrees. */
  cause: Permission['cause']['kind'];
  reason: string;
  /** Every rule that binds these tools. One about particular commands, paths or hosts decides those calls. */
  rules: { kind: RuleKind; rule: string; file: string }[];
}

export function describePermissions(launch: Resolution): CallPermission[] {
  const alike = groupBy(launch.permissions, ({ access, outcome, cause }) =>
    [access, outcome, cause.kind, cause.kind === 'rule' && cause.rule.text].join(),
  );
  const described = [...alike.values()].map((group): CallPermission => {
    const [first] = group;
    return {
      access: first.access,
      tools: group.map(({ tool }) => tool),
      outcome: first.outcome,
      cause: first.cause.kind,
      reason: permissionReason(launch, first),
      rules: [...new Set(group.flatMap(({ rules }) => rules))].map((rule) => ({
        kind: rule.kind,
        rule: maskName(rule.text),
        file: fileOf(launch.agent.session, rule),
      })),
    };
  });
  return described.sort((a, b) => ACCESS_KINDS.indexOf(a.access) - ACCESS_KINDS.indexOf(b.access));
}
