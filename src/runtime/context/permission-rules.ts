// The `allow`, `ask` and `deny` rules of settings. Source: observed, and the permissions docs.
import { isRecord, isString, remember } from '../../text/values.ts';
import { fitsWildcard } from '../../text/wildcard.ts';
import { splitRule } from '../load/tool-list.ts';
import { coversMcp, parseMcpName } from './servers.ts';
import type { Layer } from './settings-layers.ts';

/** In the order in which Claude Code consults them. */
export const RULE_KINDS = ['deny', 'ask', 'allow'] as const;
export type RuleKind = (typeof RULE_KINDS)[number];

export interface RuleText {
  kind: RuleKind;
  text: string;
  name: string;
  /** Undefined for a rule about the whole tool, as `Bash` and `Bash(*)` are. */
  specifier?: string;
  layer?: Layer;
}

export interface PermissionRule extends RuleText {
  layer: Layer;
  path: ['permissions', RuleKind, number];
}

export function ruleFrom(kind: RuleKind, text: string): RuleText {
  const { name, specifier } = splitRule(text);
  return { kind, text, name, specifier: specifier && specifier !== '*' ? specifier : undefined };
}

export function permissionRules(layer: Layer): PermissionRule[] {
  const { permissions } = layer.value;
  return RULE_KINDS.flatMap((kind) => {
    const texts = isRecord(permissions) && Array.isArray(permissions[kind]) ? permissions[kind] : [];
    return texts.flatMap((text, index): PermissionRule[] =>
      isString(text) ? [{ ...ruleFrom(kind, text), layer, path: ['permissions', kind, index] }] : [],
    );
  });
}

/** Why a rule matches no call at all. */
export type RuleFault =
  /** Only `Edit(…)` and `Read(…)` take a path, and they bind the other file tools. */
  | { kind: 'path-on-other-tool'; instead: 'Edit' | 'Read' }
  | { kind: 'allow-wildcard' | 'no-domain' | 'takes-no-specifier' };

const PATH_RULE_FOR = new Map<string, 'Edit' | 'Read'>([
  ['Write', 'Edit'],
  ['MultiEdit', 'Edit'],
  ['NotebookEdit', 'Edit'],
  ['Glob', 'Read'],
  ['Grep', 'Read'],
]);

/** `Agent(model:opus)` is about an input of the call. One letter would be a drive. */
const NAMES_AN_INPUT = /^\w{2,}:/;

export function faultOfRule({ kind, name, specifier }: PermissionRule): RuleFault | undefined {
  if (kind === 'allow' && (parseMcpName(name)?.server ?? name).includes('*')) return { kind: 'allow-wildcard' };
  if (specifier === undefined) return undefined;
  if (parseMcpName(name)) return { kind: 'takes-no-specifier' };
  if (name === 'WebFetch') return /^\w+:(?!\/\/)/.test(specifier) ? undefined : { kind: 'no-domain' };
  if (NAMES_AN_INPUT.test(specifier)) return undefined;
  const instead = PATH_RULE_FOR.get(name);
  if (instead) return { kind: 'path-on-other-tool', instead };
  return name === 'WebSearch' ? { kind: 'takes-no-specifier' } : undefined;
}

/** Unlike an entry of `disallowedTools`, a rule's name takes wildcards. */
export const namesTool = ({ name }: RuleText, tool: string): boolean =>
  fitsWildcard(name, tool) || coversMcp(name, tool);

/** The tool or MCP server that a name is about, or `*` when it may be about several. */
function subjectOf(name: string): string {
  const mcp = parseMcpName(name);
  const subject = mcp ? `mcp__${mcp.server}` : name;
  return subject.includes('*') ? '*' : subject;
}

/** The rules in force, indexed so that thousands of them cost an agent no more than a few. */
export class PermissionRules {
  readonly all: PermissionRule[];
  private readonly bySubject = new Map<string, PermissionRule[]>();
  private readonly deniedAgents = new Map<string, PermissionRule>();
  private readonly deniedTools = new Map<string, PermissionRule | undefined>();

  constructor(all: PermissionRule[]) {
    this.all = all;
    for (const rule of all) {
      const { kind, name, specifier } = rule;
      remember(this.bySubject, subjectOf(name), () => []).push(rule);
      if (kind === 'deny' && name === 'Agent' && specifier) remember(this.deniedAgents, specifier, () => rule);
    }
  }

  /** Every rule about a tool, or about some of a whole server's tools. */
  about(tool: string): PermissionRule[] {
    const isPart = (rule: PermissionRule) => coversMcp(tool, rule.name);
    return [subjectOf(tool), '*']
      .flatMap((subject) => this.bySubject.get(subject) ?? [])
      .filter((rule) => namesTool(rule, tool) || isPart(rule));
  }

  /** The rule that takes a tool away. One with a specifier only refuses some calls. */
  denialOfTool(tool: string): PermissionRule | undefined {
    if (this.all.length === 0) return undefined;
    return remember(this.deniedTools, tool, () =>
      this.about(tool).find((rule) => rule.kind === 'deny' && !rule.specifier && namesTool(rule, tool)),
    );
  }

  denialOfSkill(name: string): PermissionRule | undefined {
    const names = (pattern = '*') => fitsWildcard(pattern.replace(/[ :]\*$/, ''), name);
    return this.about('Skill').find(({ kind, specifier }) => kind === 'deny' && names(specifier));
  }

  denialOfAgent(id: string): PermissionRule | undefined {
    return this.deniedAgents.get(id);
  }
}
