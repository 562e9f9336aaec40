import type { Agent } from '../agent.js';
import type { Call } from './call.js';

export interface ModeChoice {
  mode: string;
  reason: string;
}

const OVERRIDING_MODES = ['acceptEdits', 'auto', 'bypassPermissions'];

export const canonicalMode = (mode: string): string => (mode === 'manual' ? 'default' : mode);

export function resolvePermissionMode({ definition, session }: Agent, call: Call = {}): ModeChoice {
  const parent = canonicalMode(
    session.machine.world.permissionMode ?? session.settings().text('permissions', 'defaultMode')?.value ?? 'default',
  );
  const own = definition.options.permissionMode;
  const parents = (reason: string) => ({ mode: parent, reason });
  if (call.runAs === 'teammate')
    return parent === 'dontAsk'
      ? { mode: 'default', reason: 'teammates do not inherit `dontAsk`' }
      : parents("the team lead's");
  if (call.runAs === 'main')
    return parents(own ? "the session's; the field is not applied to the main agent" : "the session's");
  if (!own) {
    const isIgnored = definition.scope === 'plugin' && definition.fields.permissionMode !== undefined;
    return parents(isIgnored ? "the parent's; plugins ignore the field" : "the parent's");
  }
  if (OVERRIDING_MODES.includes(parent)) return parents("the parent's, which overrides the field");
  if (own === 'bypassPermissions') return parents("the parent's; bypass is refused unless the parent has it");
  return { mode: canonicalMode(own), reason: 'the `permissionMode` field' };
}
