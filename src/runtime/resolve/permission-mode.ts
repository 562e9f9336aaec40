// Source: observed, but for a parent in `bypassPermissions`, which rests on the docs.
import { LACKS_AUTO_MODE } from '../../spec/models.ts';
import type { Agent } from '../agent.ts';
import type { Session } from '../context/session.ts';
import type { Setting, Settings } from '../context/settings.ts';
import { applies, type Call, type Run, sessionKindOf } from './call.ts';
import { parentModel } from './model.ts';

/** Why a mode that was asked for cannot be had. */
export type ModeBar = { kind: 'disabled'; by: Setting } | { kind: 'model'; model: string };

export interface ParentMode {
  mode: string;
  cause:
    | { kind: 'flag' | 'terminal' | 'usual' }
    | { kind: 'setting'; setting: Setting }
    | { kind: 'barred'; asked: string; bar: ModeBar };
}

export interface ModeChoice {
  mode: string;
  parent: ParentMode;
  /** What became of the `permissionMode` field. */
  field:
    | { kind: 'absent' | 'applied' | 'overridden' | 'bypass-refused' | 'in-plugin' | 'other-run' }
    | { kind: 'barred'; bar: ModeBar };
}

const OVERRIDING_MODES = ['acceptEdits', 'auto', 'bypassPermissions', 'plan'];

export const canonicalMode = (mode: string): string => (mode === 'manual' ? 'default' : mode);

const STRICTEST_FIRST = ['plan', 'dontAsk', 'default', 'acceptEdits', 'auto', 'bypassPermissions'];

/** Whether more can happen unasked in one mode than in another. */
export const isLooser = (mode: string, than: string): boolean =>
  STRICTEST_FIRST.indexOf(mode) > STRICTEST_FIRST.indexOf(than);

const isInRepository = ({ layer }: Setting): boolean => layer.scope === 'project' || layer.scope === 'local';

/** A repository cannot put its own sessions in a mode that asks nobody. */
export const isIgnoredDefaultMode = (setting: Setting): boolean =>
  isInRepository(setting) && (setting.value === 'auto' || setting.value === 'bypassPermissions');

function barOn(mode: string, settings: Settings, model: string): ModeBar | undefined {
  if (mode !== 'auto' && mode !== 'bypassPermissions') return undefined;
  const switches =
    mode === 'auto'
      ? [...settings.all('disableAutoMode'), ...settings.all('permissions', 'disableAutoMode')]
      : settings.all('permissions', 'disableBypassPermissionsMode');
  const by = switches.find(({ value }) => value === 'disable');
  if (by) return { kind: 'disabled', by };
  return mode === 'auto' && LACKS_AUTO_MODE.test(model) ? { kind: 'model', model } : undefined;
}

function startingMode(session: Session, call: Call): ParentMode {
  const { permissionMode } = session.machine.world;
  if (permissionMode) return { mode: canonicalMode(permissionMode), cause: { kind: 'flag' } };
  const defaults = session.settings().all('permissions', 'defaultMode');
  const [highest] = defaults;
  // An ignored mode still hides the repository's other file.
  const setting = highest && isIgnoredDefaultMode(highest) ? defaults.find((it) => !isInRepository(it)) : highest;
  if (setting) return { mode: canonicalMode(String(setting.value)), cause: { kind: 'setting', setting } };
  return sessionKindOf(call) === 'terminal' && highest?.value !== 'bypassPermissions'
    ? { mode: 'auto', cause: { kind: 'terminal' } }
    : { mode: 'default', cause: { kind: 'usual' } };
}

/** The main conversation's mode as it starts, on the given model. */
export function parentMode(session: Session, call: Call, model = parentModel(session).id): ParentMode {
  const asked = startingMode(session, call);
  const bar = barOn(asked.mode, session.settings(), model);
  return bar ? { mode: 'default', cause: { kind: 'barred', asked: asked.mode, bar } } : asked;
}

export function resolvePermissionMode({ definition, session }: Agent, call: Call, run: Run, model: string): ModeChoice {
  const parent = parentMode(session, call, run === 'main' ? model : undefined);
  const isTeammate = run === 'teammate' || run === 'pane';
  const inherited = isTeammate && parent.mode === 'dontAsk' ? 'default' : parent.mode;
  const parents = (field: ModeChoice['field']): ModeChoice => ({ mode: inherited, parent, field });
  const own = definition.options.permissionMode;
  if (!own) {
    const isIgnored = definition.scope === 'plugin' && definition.fields.permissionMode !== undefined;
    return parents({ kind: isIgnored ? 'in-plugin' : 'absent' });
  }
  if (!applies('permissionMode', run)) return parents({ kind: 'other-run' });
  if (OVERRIDING_MODES.includes(parent.mode)) return parents({ kind: 'overridden' });
  if (own === 'bypassPermissions') return parents({ kind: 'bypass-refused' });
  const bar = barOn(own, session.settings(), model);
  return bar ? parents({ kind: 'barred', bar }) : { mode: canonicalMode(own), parent, field: { kind: 'applied' } };
}
