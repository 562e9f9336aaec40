import path from 'node:path';
import type { Host } from '../host/host.ts';
import { isInside } from '../host/paths.ts';
import { resolvePath } from '../host/spelling.ts';
import type { Preferences } from '../rules/context.ts';
import { RULES, RULES_BY_ID } from '../rules/index.ts';
import type { Severity } from '../rules/report.ts';
import type { Rule } from '../rules/rule.ts';
import { serverKey } from '../runtime/context/servers.ts';
import { type AgentFolder, type Exclusion, type Known, NOTHING_KNOWN } from '../runtime/world.ts';
import { UsageError } from '../text/usage-error.ts';
import { once, remember } from '../text/values.ts';
import { code } from '../text/words.ts';
import { withExtended } from './extends.ts';
import {
  BASELINE_NAME,
  CONFIG_NAME,
  type ConfigData,
  findConfigFile,
  type RuleLevel,
  readConfigFile,
  unknownRuleMessage,
} from './file.ts';
import { globSelector, selection } from './globs.ts';
import { type Override, overrideMatcher, overridesIn, type Target } from './overrides.ts';
import { combinePolicies } from './policy.ts';
import { Roots } from './roots.ts';

export interface ActiveRule {
  rule: Rule;
  /** Set when the configuration chose one. */
  severity?: Severity;
  options: Record<string, unknown>;
}

/** What applies to one file. */
export interface FileConfig extends Preferences {
  rules: ReadonlyMap<string, ActiveRule>;
}

export interface Config {
  /** Undefined when there is no configuration file. */
  file?: string;
  known: Known;
  agentFolders: AgentFolder[];
  readers?: Preferences['readers'];
  baselineFile?: string;
  /** Whether the file is this configuration or its baseline, or would be had it not been deleted. */
  isConfiguration(file: string): boolean;
  /** The folder that its globs start from, for what is in a folder. */
  rootFor(folder: string): string;
  exclusionOf(file: string): Exclusion | undefined;
  /** Whether nothing in a folder can be reported, so that it need not be searched. */
  isPruned(folder: string): boolean;
  overrides: readonly Override[];
  overridesFor(target: Target): Override[];
  /** The rules and policy for an agent's definition, or for another file. */
  appliedTo(target: Target): FileConfig;
}

export interface ConfigRequest {
  /** A file to use; false for none. Otherwise it is looked for upward. */
  config?: string | false;
  /** Severities that win over the file's. */
  rules?: Record<string, RuleLevel>;
}

type Layer = Pick<ConfigData, 'rules' | 'policy'>;

function activeRules(layers: Layer[]): Map<string, ActiveRule> {
  const active = new Map<string, ActiveRule>();
  for (const rule of RULES) {
    let level: RuleLevel | undefined;
    let options: Record<string, unknown> = rule.options ?? {};
    for (const entry of layers.map(({ rules }) => rules?.[rule.id])) {
      if (Array.isArray(entry)) [level, options] = [entry[0], { ...options, ...entry[1] }];
      else level = entry ?? level;
    }
    if (level === 'off' || (level ?? rule.severity) === 'off') continue;
    active.set(rule.id, { rule, options, severity: level === 'warn' ? 'warning' : level });
  }
  return active;
}

const merged = <Part extends object>(parts: (Part | undefined)[]): Part => Object.assign({}, ...parts);

function knownFrom(parts: ConfigData[]): Known {
  const { serverAccess: _, ...names } = NOTHING_KNOWN;
  for (const kind of Object.keys(names) as (keyof typeof names)[])
    names[kind] = parts.flatMap((part) => part.known?.[kind] ?? []);
  const declared = Object.entries(merged(parts.map((part) => part.serverAccess)));
  return { ...names, serverAccess: new Map(declared.map(([name, access]) => [serverKey(name), access])) };
}

export function loadConfig(host: Host, request: ConfigRequest, searchFrom: string = host.cwd): Config {
  for (const id of Object.keys(request.rules ?? {}))
    if (!RULES_BY_ID.has(id)) throw new UsageError(unknownRuleMessage(id));
  const file =
    request.config === false
      ? undefined
      : request.config
        ? resolvePath(host, request.config)
        : findConfigFile(host, searchFrom);
  const folder = file ? path.dirname(file) : host.cwd;
  const own = file ? readConfigFile(host, file) : undefined;
  const extended = own ? withExtended(host, own) : [];
  const parts = extended.map(({ data }) => data);
  const roots = once(() => new Roots(host, folder, Boolean(request.config)));
  const resolve = (written: string, from = folder) =>
    resolvePath(host, path.resolve(from, written.replaceAll('\\', '/')));
  const isFolder = (it: string) => host.kindOf(it) === 'folder';
  const findFolder = (written: string) =>
    [resolve(written), resolve(written, roots().rootFor(searchFrom))].find(isFolder);
  for (const [index, entry] of (own?.data.agentFolders ?? []).entries()) {
    if (findFolder(entry.path)) continue;
    throw own?.errorAt({ path: ['agentFolders', index, 'path'] }, `${code(entry.path)} is not a folder.`);
  }

  const overrides = extended.flatMap(({ file }) => (file ? overridesIn(file) : []));
  const overridesFor = overrides.length > 0 ? overrideMatcher(overrides, roots()) : () => [];
  const { minClaudeCodeVersion, baseline, readers } = merged(parts);
  const defaults = merged(parts.map((part) => part.defaults));

  const ignored = extended.flatMap(({ data, file }) =>
    file ? (data.ignore ?? []).map((glob) => ({ ...globSelector(folder, glob), file: file.path })) : [],
  );
  const ignoring = selection([ignored]);
  const exclusionOf = (target: string): Exclusion | undefined => {
    const entry = ignored.length > 0 ? ignoring(roots().spellingsOf(target)).get(0) : undefined;
    return entry && { glob: entry.written, file: entry.file };
  };

  const fileConfig = (applying: Override[]): FileConfig => {
    const layers: Layer[] = [
      ...extended.flatMap(({ data, file }) => [data, ...applying.filter((override) => override.file === file)]),
      { rules: request.rules },
    ];
    const policy = layers.flatMap((layer) => layer.policy ?? []).reduce(combinePolicies, {});
    return { rules: activeRules(layers), policy, defaults, minClaudeCodeVersion, readers };
  };
  const baselineFile = baseline === undefined ? undefined : resolve(baseline);
  const withoutOverrides = once(() => fileConfig([]));
  const byEffect = new Map<string, FileConfig>();
  return {
    file,
    known: knownFrom(parts),
    agentFolders: parts
      .flatMap((part) => part.agentFolders ?? [])
      .map((entry) => ({ path: findFolder(entry.path) ?? resolve(entry.path), scope: entry.scope ?? 'project' })),
    readers,
    baselineFile,
    isConfiguration: (target) =>
      extended.some((part) => part.file?.path === target) ||
      target === baselineFile ||
      ([CONFIG_NAME, BASELINE_NAME].includes(path.basename(target)) && isInside(searchFrom, path.dirname(target))),
    rootFor: (place) => roots().rootFor(place),
    exclusionOf,
    isPruned: ignored.some(({ isException }) => isException) ? () => false : (it) => exclusionOf(it) !== undefined,
    overrides,
    overridesFor,
    appliedTo(target) {
      const applying = overridesFor(target);
      if (applying.length === 0) return withoutOverrides();
      return remember(byEffect, applying.map(({ effect }) => effect).join(), () => fileConfig(applying));
    },
  };
}
