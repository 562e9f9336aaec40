// The hooks that run in a session, from each place that can hold some.
import path from 'node:path';
import type { Locatable } from '../../parse/place.ts';
import { GUARD_EVENTS } from '../../spec/fields.ts';
import { isRecord, isString, type ValuePath } from '../../text/values.ts';
import type { Agent } from '../agent.ts';
import { mayMatch } from '../context/matchers.ts';
import type { Session } from '../context/session.ts';
import { isManaged } from '../context/settings.ts';
import type { Skill } from '../context/skills.ts';
import type { ContextFile } from '../load/loader.ts';
import { type Hook, readHooks } from '../load/options.ts';
import type { Plugin } from '../load/plugin.ts';
import type { HooksOff } from './hooks.ts';

export interface PlacedHook extends Hook {
  document: Locatable;
  /** The folder of the plugin or skill that it belongs to. */
  root?: string;
}

export const isGuard = ({ event }: Hook): boolean => GUARD_EVENTS.includes(event);

const isAboutSubagents = ({ event }: Hook): boolean => /^(?:Subagent|Worktree)/.test(event);

function hooksAt(document: Locatable, at: ValuePath, value: unknown, root?: string): PlacedHook[] {
  return readHooks(value)
    .filter(({ definition, matcher }) => isRecord(definition) && isString(matcher ?? ''))
    .map((hook) => ({ ...hook, path: [...at, ...hook.path.slice(1)], document, root }));
}

const declaredBy = (plugin: Plugin): PlacedHook[] =>
  plugin.maps('hooks').flatMap(({ document, path: at, value }) => hooksAt(document, at, value, plugin.root));

/** Those of a file that are about subagents, whether or not they run. */
export const settingsHooks = ({ document, value }: ContextFile): PlacedHook[] =>
  value?.hooks ? hooksAt(document, ['hooks'], value.hooks).filter(isAboutSubagents) : [];

export const pluginHooks = (plugin: Plugin): PlacedHook[] => declaredBy(plugin).filter(isAboutSubagents);

/** Whose hooks settings let run. Only managed settings can stop the organisation's own. */
function whoseRun(session: Session): 'none' | 'managed' | 'plugins' | 'all' {
  const settings = session.settings();
  const disabling = settings.get('disableAllHooks');
  if (disabling?.value === true) return isManaged(disabling) ? 'none' : 'managed';
  return settings.managedSwitch('allowManagedHooksOnly') ? 'managed' : settings.pluginOnly('hooks') ? 'plugins' : 'all';
}

export function hooksOfSettings(session: Session): PlacedHook[] {
  const whose = whoseRun(session);
  return session
    .settings()
    .all('hooks')
    .filter((setting) => whose === 'all' || (whose !== 'none' && isManaged(setting)))
    .flatMap(({ layer, path: at, value }) => hooksAt(layer.file.document, at, value));
}

export function hooksOfPlugin(session: Session, plugin: Plugin): PlacedHook[] {
  const whose = whoseRun(session);
  const isForcedOn = () => session.plugins.standingOf(plugin)?.switch?.layer.scope === 'managed';
  return whose === 'none' || (whose === 'managed' && !isForcedOn()) ? [] : declaredBy(plugin);
}

export function hooksOfSkill(session: Session, skill: Skill): PlacedHook[] {
  const document = skill.document();
  return whoseRun(session) === 'all'
    ? hooksAt(document, ['hooks'], document.fields.hooks, path.dirname(skill.file))
    : [];
}

/** The part of a resolution that decides an agent's hooks. */
interface Run {
  agent: Agent;
  hooksOff?: HooksOff;
}

export function hooksOfAgent({ agent: { definition }, hooksOff }: Run): PlacedHook[] {
  return hooksOff ? [] : definition.options.hooks.map((hook) => ({ ...hook, document: definition.document }));
}

const sharedHooks = (session: Session, own?: Plugin): PlacedHook[] => [
  ...hooksOfSettings(session),
  ...session.plugins.beside(own).flatMap((plugin) => hooksOfPlugin(session, plugin)),
];

/** The hooks that may get a say before an agent's call to a tool. */
export const guardsOn = (run: Run, tool: string): PlacedHook[] =>
  [...hooksOfAgent(run), ...sharedHooks(run.agent.session, run.agent.tree.plugin)].filter(
    (hook) => isGuard(hook) && mayMatch(hook.matcher, tool),
  );

/** The hook that makes worktrees in place of git. */
export const worktreeHookOf = (session: Session, own?: Plugin): PlacedHook | undefined =>
  sharedHooks(session, own).find(({ event }) => event === 'WorktreeCreate');
