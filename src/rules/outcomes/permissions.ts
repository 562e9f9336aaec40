import {
  faultOfRule,
  type PermissionRule,
  permissionRules,
  type RuleFault,
} from '../../runtime/context/permission-rules.ts';
import type { Setting, Settings } from '../../runtime/context/settings.ts';
import type { Layer } from '../../runtime/context/settings-layers.ts';
import { isIgnoredDefaultMode } from '../../runtime/resolve/permission-mode.ts';
import type { Emit } from './emit.ts';

export interface PermissionOutcomes {
  /** `isCovered`: the rule that was meant stands beside it. */
  idleRule: { rule: PermissionRule; fault: RuleFault; isCovered: boolean };
  /** The managed setting that voids every rule of this file. */
  rulesVoided: Setting;
  ignoredDefaultMode: Setting;
}

export function classifyPermissions(layer: Layer, settings: Settings, emit: Emit<PermissionOutcomes>): void {
  const mode = settings.all('permissions', 'defaultMode').find((it) => it.layer === layer);
  if (mode && isIgnoredDefaultMode(mode)) emit('ignoredDefaultMode', mode);
  const rules = permissionRules(layer);
  if (settings.managedRulesOnly && rules.length > 0) {
    emit('rulesVoided', settings.managedRulesOnly);
    return;
  }
  for (const rule of rules) {
    const fault = faultOfRule(rule);
    if (!fault) continue;
    const isMeant = ({ kind, specifier }: PermissionRule) => kind === rule.kind && specifier === rule.specifier;
    const isCovered = fault.kind === 'path-on-other-tool' && settings.rules.about(fault.instead).some(isMeant);
    emit('idleRule', { rule, fault, isCovered });
  }
}
