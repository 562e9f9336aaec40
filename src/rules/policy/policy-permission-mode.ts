import { canonicalMode } from '../../runtime/resolve/permission-mode.ts';
import { modeReason } from '../../runtime/resolve/reasons.ts';
import { resolve } from '../../runtime/resolve/resolution.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';

export const policyPermissionMode: Rule = {
  id: 'policy-permission-mode',
  severity: 'error',
  isMandatory: true,
  summary: 'The agent runs in a permission mode that the policy denies',
  explanation:
    "`policy.denyPermissionModes` is held against both the mode that the agent asks for and the one in force, which may be the parent's default from settings.",
  example: {
    bad: 'permissionMode: acceptEdits',
    good: 'permissionMode: plan',
    config: { policy: { denyPermissionModes: ['acceptEdits'] } },
  },
  on: {
    underPolicy({ denyPermissionModes }, { agent, launch, definition, report }) {
      const denied = denyPermissionModes?.map(canonicalMode);
      if (!denied) return;
      const asked = definition.options.permissionMode;
      const choices = [
        ...(asked ? [{ mode: canonicalMode(asked), reason: 'the `permissionMode` field' }] : []),
        ...[launch, resolve(agent, { session: 'headless' })].map((it) => ({
          mode: it.mode.mode,
          reason: modeReason(it),
        })),
      ];
      const breach = choices.find(({ mode }) => denied.includes(mode));
      if (!breach) return;
      report({
        at: { path: ['permissionMode'] },
        subject: breach.mode,
        message: `The agent's permission mode is ${code(breach.mode)} (${breach.reason}), which the policy denies. Choose another mode.`,
      });
    },
  },
};
