import type { Agent } from '../agent.ts';
import type { Setting } from '../context/settings.ts';
import { applies, type Call, isDistrusted, type Run } from './call.ts';

/** Why the hooks in an agent's header do not run. */
export type HooksOff = { kind: 'setting'; setting: Setting } | { kind: 'untrusted' | 'other-run' };

export function whyHooksAreOff(agent: Agent, call: Call, run: Run): HooksOff | undefined {
  const settings = agent.session.settings();
  const disabling = settings.get('disableAllHooks');
  const setting =
    (disabling?.value === true ? disabling : undefined) ??
    settings.managedSwitch('allowManagedHooksOnly') ??
    (agent.definition.scope === 'managed' ? undefined : settings.pluginOnly('hooks'));
  if (setting) return { kind: 'setting', setting };
  if (!applies('hooks', run)) return { kind: 'other-run' };
  return isDistrusted(agent, call) ? { kind: 'untrusted' } : undefined;
}
