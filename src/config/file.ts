import path from 'node:path';
import { Boundary, LEADS_OUT } from '../host/boundary.ts';
import { decode, failed, type Host } from '../host/host.ts';
import { ancestorsOf, child, relativeTo } from '../host/paths.ts';
import { JsonDocument } from '../parse/json.ts';
import type { Locatable, Place } from '../parse/place.ts';
import type { Source } from '../parse/source.ts';
import type { Policy, Preferences } from '../rules/context.ts';
import { RULES_BY_ID } from '../rules/index.ts';
import type { Severity } from '../rules/report.ts';
import { placeOf } from '../rules/support/issues.ts';
import { correctTool } from '../rules/support/tool-names.ts';
import { splitRule } from '../runtime/load/tool-list.ts';
import type { Known, Scope } from '../runtime/world.ts';
import { LIMITS } from '../spec/limits.ts';
import type { Access } from '../spec/tools.ts';
import { describeIssue, meantBy, validate } from '../spec/validate.ts';
import type { Range } from '../text/range.ts';
import { closest } from '../text/suggest.ts';
import { UsageError } from '../text/usage-error.ts';
import { isRecord, kindOf, type ValuePath } from '../text/values.ts';
import { capitalised, code, didYouMean } from '../text/words.ts';

export type RuleLevel = Severity | 'warn' | 'off';
export type RuleEntry = RuleLevel | [RuleLevel, Record<string, unknown>];

export interface OverrideData {
  files?: string[];
  agents?: string[];
  rules?: Record<string, RuleEntry>;
  policy?: Policy;
}

/** What schemas/config.schema.json allows. */
export interface ConfigData {
  extends?: string | string[];
  rules?: Record<string, RuleEntry>;
  policy?: Policy;
  overrides?: OverrideData[];
  ignore?: string[];
  agentFolders?: { path: string; scope?: Scope }[];
  known?: Partial<Omit<Known, 'serverAccess'>>;
  serverAccess?: Record<string, Access[]>;
  minClaudeCodeVersion?: string;
  readers?: Preferences['readers'];
  defaults?: Preferences['defaults'];
  baseline?: string;
}

export const BASELINE_NAME = 'agentlint-baseline.jsonl';
export const CONFIG_NAME = 'agentlint.json';

export interface ConfigFile {
  path: string;
  data: ConfigData;
  /** Places are relative to `data`. */
  document: Locatable;
  /** An error that points at a place in the file. */
  errorAt(place: Place, message: string): UsageError;
}

function errorIn(host: Host, source: Source, range: Range, message: string): UsageError {
  const { line, column } = source.positions(range.start)(range.start);
  return new UsageError(`${relativeTo(host.cwd, source.path)}:${line}:${column}: ${message}`);
}

/** `namedIn` is the file that extends this one. */
export function readConfigFile(host: Host, file: string, namedIn?: string): ConfigFile {
  const content = host.read(file, LIMITS.agentFileBytes);
  const bytes = failed(content) ? (content.withheld ?? content) : content;
  const shown = relativeTo(host.cwd, file);
  if (failed(bytes)) throw new UsageError(`${shown} cannot be read: ${bytes.detail}.`);
  try {
    return checkedConfig(host, file, new JsonDocument(file, bytes));
  } catch (error) {
    // A shared configuration may be anywhere, but an error would quote a file that turns out to be something else.
    if (!failed(content) && !(namedIn && new Boundary(host).leadsOut(file, namedIn))) throw error;
    throw new UsageError(
      `${shown} is not a valid configuration, and is not quoted because ${LEADS_OUT}. To see why, give its real path to --config.`,
    );
  }
}

function checkedConfig(host: Host, file: string, document: JsonDocument): ConfigFile {
  if (document.value === undefined) {
    const { reason, range } = document.syntaxError();
    throw errorIn(host, document.source, range, `Not valid JSON (${reason}).`);
  }
  const prefix = path.basename(file) === 'package.json' ? ['agentlint'] : [];
  const data = prefix.length > 0 && isRecord(document.value) ? document.value.agentlint : document.value;
  const { source } = document;
  const locate = (place: Place) => document.locate({ ...place, path: [...prefix, ...place.path] });
  const errorAt = (place: Place, message: string) => errorIn(host, source, locate(place), message);

  const [issue] = validate('config', data);
  if (issue) {
    const keys = issue.kind === 'unknown-key' ? ` The keys here are ${issue.allowed.join(', ')}.` : '';
    throw errorAt(placeOf(issue), `${capitalised(describeIssue(issue))}.${didYouMean(meantBy(issue)) || keys}`);
  }
  const config: ConfigFile = { path: file, data: data as ConfigData, document: { source, locate }, errorAt };
  checkRules(config, ['rules'], config.data.rules);
  checkPolicy(config, ['policy'], config.data.policy);
  for (const [index, { files, agents, rules, policy }] of (config.data.overrides ?? []).entries()) {
    if (!files && !agents)
      throw errorAt(
        { path: ['overrides', index] },
        'An override needs `files` or `agents`, to say what it applies to.',
      );
    checkRules(config, ['overrides', index, 'rules'], rules);
    checkPolicy(config, ['overrides', index, 'policy'], policy);
  }
  return config;
}

export const unknownRuleMessage = (id: string): string =>
  `There is no rule ${code(id)}.${didYouMean(closest(id, RULES_BY_ID.keys())) || ' `agentlint explain` lists them.'}`;

function checkRules({ errorAt }: ConfigFile, at: ValuePath, rules: ConfigData['rules'] = {}): void {
  for (const [id, entry] of Object.entries(rules)) {
    const rule = RULES_BY_ID.get(id);
    if (!rule) throw errorAt({ path: [...at, id], part: 'key' }, unknownRuleMessage(id));
    const defaults = rule.options ?? {};
    for (const [name, value] of Object.entries(Array.isArray(entry) ? entry[1] : {})) {
      const path = [...at, id, 1, name];
      if (!Object.hasOwn(defaults, name)) {
        throw errorAt(
          { path, part: 'key' },
          `${code(id)} has no option ${code(name)}.${didYouMean(closest(name, Object.keys(defaults)))}`,
        );
      }
      if (kindOf(value) !== kindOf(defaults[name]))
        throw errorAt({ path }, `${code(name)} must be ${kindOf(defaults[name])}.`);
    }
  }
}

/** A misspelt tool in a policy would deny nothing, silently: the very fault that this program is for. */
function checkPolicy({ errorAt }: ConfigFile, at: ValuePath, policy: Policy = {}): void {
  for (const [index, tool] of (policy.denyTools ?? []).entries()) {
    const meant = splitRule(tool).specifier === undefined ? correctTool(tool) : splitRule(tool).name;
    if (meant) throw errorAt({ path: [...at, 'denyTools', index] }, `${code(tool)} is not a tool.${didYouMean(meant)}`);
  }
}

function holdsConfig(host: Host, packageFile: string): boolean {
  const content = host.read(packageFile, LIMITS.agentFileBytes);
  const bytes = failed(content) ? content.withheld : content;
  if (!bytes) return false;
  const text = decode(bytes);
  if (!/"agentlint"\s*:/.test(text)) return false;
  const { value } = new JsonDocument(packageFile, text);
  return value === undefined ? /"agentlint"\s*:\s*\{/.test(text) : isRecord(value) && 'agentlint' in value;
}

export function findConfigFile(host: Host, from: string): string | undefined {
  for (const folder of ancestorsOf(from)) {
    const [own, packageFile] = [child(folder, CONFIG_NAME), child(folder, 'package.json')];
    if (host.kindOf(own)) return own;
    if (host.kindOf(packageFile) && holdsConfig(host, packageFile)) return packageFile;
  }
  return undefined;
}
