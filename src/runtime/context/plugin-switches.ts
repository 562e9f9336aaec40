// What settings say about plugins: which are on, and which an organisation allows.

import { isRecord, isString } from '../../text/values.ts';
import { isManaged, type Settings } from './settings.ts';
import type { Layer, SettingsScope } from './settings-layers.ts';

/** One key of `enabledPlugins`, over all settings files. */
export interface Switch {
  /** `name@marketplace`. */
  id: string;
  name: string;
  marketplace: string;
  isOn: boolean;
  /** The file that decides. */
  layer: Layer;
  /** Every scope that says `true`. */
  scopes: SettingsScope[];
}

/** In the order that Claude Code loads them: as first mentioned, from the lowest file up. */
export function switchesIn(layers: Layer[]): Map<string, Switch> {
  const switches = new Map<string, Switch>();
  for (const layer of layers.toReversed()) {
    const { enabledPlugins } = layer.value;
    for (const [id, value] of Object.entries(isRecord(enabledPlugins) ? enabledPlugins : {})) {
      const [name = '', marketplace = ''] = id.split('@');
      const isOn = value === true;
      const scopes = [...(switches.get(id)?.scopes ?? []), ...(isOn ? [layer.scope] : [])];
      switches.set(id, { id, name, marketplace, isOn, layer, scopes });
    }
  }
  return switches;
}

type Source = Record<string, unknown>;

function matchesPattern(pattern: unknown, text: unknown): boolean {
  try {
    return isString(pattern) && isString(text) && new RegExp(pattern).test(text);
  } catch {
    return false;
  }
}

const hostOf = ({ source, url }: Source): string | undefined =>
  source === 'github' ? 'github.com' : /^(?:[\w+]+:\/\/)?(?:[^@/]*@)?([^:/]+)/.exec(isString(url) ? url : '')?.[1];

function covers(rule: unknown, source: Source): boolean {
  if (!isRecord(rule)) return false;
  if (rule.source === 'hostPattern') return matchesPattern(rule.hostPattern, hostOf(source));
  if (rule.source === 'pathPattern') {
    return (source.source === 'directory' || source.source === 'file') && matchesPattern(rule.pathPattern, source.path);
  }
  const isOfOwner =
    isString(rule.repo) && rule.repo.endsWith('/*') && `${source.repo}`.startsWith(rule.repo.slice(0, -1));
  return Object.entries(rule).every(([key, value]) => source[key] === value || (key === 'repo' && isOfOwner));
}

const managedValue = (settings: Settings, key: string): unknown => settings.all(key).find(isManaged)?.value;

export function allowsMarketplace(settings: Settings, source: Source): boolean {
  const [allowed, blocked] = ['strictKnownMarketplaces', 'blockedMarketplaces'].map((key) =>
    managedValue(settings, key),
  );
  const isListed = (rules: unknown[]) => rules.some((rule) => covers(rule, source));
  return (!Array.isArray(allowed) || isListed(allowed)) && !(Array.isArray(blocked) && isListed(blocked));
}

/** A lock on any kind of customisation shuts these out, since anyone can put a plugin there. */
export function allowsSkillsFolderPlugins(settings: Settings): boolean {
  const locked = managedValue(settings, 'strictPluginOnlyCustomization');
  const isLocked = locked === true || (Array.isArray(locked) && locked.length > 0);
  return !isLocked && allowsMarketplace(settings, { source: 'skills-dir' });
}
