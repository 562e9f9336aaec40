import path from 'node:path';
import type { Host } from '../host/host.js';
import type { Preferences } from '../rules/context.js';
import { RULES, RULES_BY_ID } from '../rules/index.js';
import type { Rule, Severity } from '../rules/rule.js';
import { type AgentFolder, type Known, NOTHING_KNOWN } from '../runtime/world.js';
import { UsageError } from '../text/usage-error.js';
import { remember } from '../text/values.js';
import { code } from '../text/words.js';
import { withExtended } from './extends.js';
import { type ConfigData, findConfigFile, type RuleLevel, readConfigFile, unknownRuleMessage } from './file.js';
import { matcher } from './globs.js';
import { combinePolicies } from './policy.js';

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
  baselineFile?: string;
  isIgnored(file: string): boolean;
  /** Whether nothing in a folder can be reported, so that it need not be searched. */
  isPruned(folder: string): boolean;
  forFile(file: string): FileConfig;
}

export interface ConfigRequest {
  /** A file to use; false for none. Otherwise it is looked for upward. */
  config?: string | false;
  /** Severities that win over the file's. */
  rules?: Record<string, RuleLevel>;
}

interface Layer extends Pick<ConfigData, 'rules' | 'policy'> {
  applies?(file: string): boolean;
}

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

export function loadConfig(host: Host, request: ConfigRequest, searchFrom: string = host.cwd): Config {
  for (const id of Object.keys(request.rules ?? {}))
    if (!RULES_BY_ID.has(id)) throw new UsageError(unknownRuleMessage(id));
  const file =
    request.config === false
      ? undefined
      : request.config
        ? path.resolve(host.cwd, request.config)
        : findConfigFile(host, searchFrom);
  const folder = file ? path.dirname(file) : host.cwd;
  const own = file ? readConfigFile(host, file) : undefined;
  const parts = own ? withExtended(host, own) : [];
  const resolve = (written: string) => path.resolve(folder, written.replaceAll('\\', '/'));
  for (const [index, entry] of (own?.data.agentFolders ?? []).entries()) {
    if (host.kindOf(resolve(entry.path)) === 'folder') continue;
    throw own?.errorAt({ path: ['agentFolders', index, 'path'] }, `${code(entry.path)} is not a folder.`);
  }

  const layers = parts.flatMap((part): Layer[] => [
    part,
    ...(part.overrides ?? []).map((override) => ({ ...override, applies: matcher(folder, override.files) })),
  ]);
  layers.push({ rules: request.rules });
  const conditional = layers.filter((layer) => layer.applies);
  const { minClaudeCodeVersion, baseline } = merged(parts);
  const defaults = merged(parts.map((part) => part.defaults));
  const ignored = parts.flatMap((part) => part.ignore ?? []);
  const isIgnored = matcher(folder, ignored);
  const known = { ...NOTHING_KNOWN };
  for (const kind of Object.keys(known) as (keyof Known)[])
    known[kind] = parts.flatMap((part) => part.known?.[kind] ?? []);

  const byMatches = new Map<string, FileConfig>();
  return {
    file,
    known,
    agentFolders: parts
      .flatMap((part) => part.agentFolders ?? [])
      .map((entry) => ({ path: resolve(entry.path), scope: entry.scope ?? 'project' })),
    baselineFile: baseline === undefined ? undefined : resolve(baseline),
    isIgnored,
    isPruned: ignored.some((glob) => glob.startsWith('!')) ? () => false : isIgnored,
    forFile(target) {
      const matches = conditional.map((layer) => layer.applies?.(target));
      return remember(byMatches, matches.join(), () => {
        const applying = layers.filter((layer) => !layer.applies || matches[conditional.indexOf(layer)]);
        return {
          rules: activeRules(applying),
          policy: applying.flatMap((layer) => layer.policy ?? []).reduce(combinePolicies, {}),
          defaults,
          minClaudeCodeVersion,
        };
      });
    },
  };
}
