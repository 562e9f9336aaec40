import path from 'node:path';
import type { MarkdownDocument } from '../../parse/document.ts';
import type { JsonDocument } from '../../parse/json.ts';
import type { Locatable } from '../../parse/place.ts';
import { asText } from '../../parse/yaml/node.ts';
import { IGNORED_IN_PLUGINS, PLUGIN_DESCRIPTION_KEYS } from '../../spec/fields.ts';
import { LIMITS } from '../../spec/limits.ts';
import { type SchemaIssue, validate } from '../../spec/validate.ts';
import { isRecord, isString } from '../../text/values.ts';
import type { Scope } from '../world.ts';
import { findStrayGuard, isFatalHookIssue } from './guard-hooks.ts';
import { type AgentOptions, readOptions } from './options.ts';
import type { SkipCause } from './skip.ts';

/** What Claude Code makes of one file, or of one entry in `--agents`, before it meets any other. */
export interface Definition {
  path: string;
  scope: Scope;
  /** Where findings point. Places are relative to the fields. */
  document: Locatable;
  /** Undefined for `--agents`. */
  markdown?: MarkdownDocument;
  origin?: Origin;
  /** The name that calls it. For a skipped file, the name it would have, or else its file name. */
  id: string;
  description: string;
  fields: Record<string, unknown>;
  issues: SchemaIssue[];
  options: AgentOptions;
  /** Why it does not load. */
  skipped?: SkipCause;
  /** Claude Code keeps only the name of an agent under `node_modules`: it starts with no tools and no prompt. */
  isHollow?: boolean;
  prompt(): string;
}

/** A changed copy. A bare spread would lose what a file's definition works out on demand. */
export const amended = (definition: Definition, changes: Partial<Definition>): Definition => ({
  ...definition,
  options: definition.options,
  prompt: () => definition.prompt(),
  ...changes,
});

export const hollow = (definition: Definition): Definition =>
  amended(definition, { isHollow: true, options: readOptions({ tools: [] }, [], true), prompt: () => '' });

export interface Origin {
  scope: Scope;
  /** For a plugin's agent: the plugin's name, then the subfolders. */
  namespace?: readonly string[];
}

/** A description of only spaces is useless, but loads. */
export const isFatalIssue = ({ path, value }: SchemaIssue): boolean =>
  path[0] === 'name' || (path[0] === 'description' && (typeof value !== 'string' || value === ''));

function whySkipped({ fault, fields }: MarkdownDocument, issues: SchemaIssue[]): SkipCause | undefined {
  if (fault) return { kind: 'header', fault };
  const fatal = issues.find((issue) => isFatalIssue(issue) || isFatalHookIssue(issue));
  if (fatal) return { kind: 'field', issue: fatal };
  const stray = findStrayGuard(fields);
  return stray && { kind: 'stray-guard', path: stray };
}

const fileStem = (file: string): string => path.basename(file).replace(/\.md$/i, '');

function pluginDescription(fields: Record<string, unknown>, plugin: string | undefined): string {
  const texts = PLUGIN_DESCRIPTION_KEYS.map((key) => fields[key]).filter(
    (it) => it !== undefined && typeof it !== 'object',
  );
  return texts.map((text) => String(text).trim()).find(Boolean) ?? `Agent from ${plugin} plugin`;
}

class FileDefinition implements Definition {
  readonly markdown: MarkdownDocument;
  readonly origin: Origin;
  readonly path: string;
  readonly scope: Scope;
  readonly document: Locatable;
  readonly fields: Record<string, unknown>;
  readonly issues: SchemaIssue[];
  readonly id: string;
  readonly description: string;
  readonly skipped?: SkipCause;
  private knownOptions?: AgentOptions = undefined;

  constructor(markdown: MarkdownDocument, origin: Origin) {
    this.markdown = markdown;
    this.origin = origin;
    const { scope, namespace = [] } = origin;
    const { fields, fault, source } = markdown;
    const { name, description } = fields;
    this.path = source.path;
    this.scope = scope;
    this.document = markdown;
    this.fields = fields;
    this.issues = fault ? [] : validate('header', fields);
    if (scope === 'plugin') {
      this.id = [...namespace, asText(name ?? '') || fileStem(source.path)].join(':');
      this.description = pluginDescription(fields, namespace[0]);
      this.skipped = fault?.kind === 'limit' || fault?.kind === 'unreadable' ? { kind: 'header', fault } : undefined;
    } else {
      this.id = typeof name === 'string' && name !== '' ? name : fileStem(source.path);
      this.description = typeof description === 'string' ? description.replaceAll('\\n', '\n') : '';
      this.skipped = whySkipped(markdown, this.issues);
    }
  }

  /** Read on demand, since a run about one agent needs little more than the names of the others. */
  get options(): AgentOptions {
    this.knownOptions ??= readOptions(
      this.scope === 'plugin' ? honouredInPlugins(this.fields) : this.fields,
      this.issues,
      true,
    );
    return this.knownOptions;
  }

  prompt(): string {
    return this.markdown.body();
  }
}

const honouredInPlugins = (fields: Record<string, unknown>): Record<string, unknown> =>
  Object.fromEntries(Object.entries(fields).filter(([key]) => !IGNORED_IN_PLUGINS.includes(key)));

/** No fewer than the entries that a list gives. */
const charactersIn = (list: unknown): number =>
  Array.isArray(list) ? list.reduce((sum, item) => sum + charactersIn(item), 0) : isString(list) ? list.length : 0;

function listsTooMany(definition: Definition): boolean {
  const { fields } = definition;
  const most = charactersIn(fields.tools) + charactersIn(fields.disallowedTools) + charactersIn(fields.skills);
  if (most <= LIMITS.listEntries) return false;
  const { tools = [], disallowedTools, skills } = definition.options;
  return tools.length + disallowedTools.length + skills.length > LIMITS.listEntries;
}

export function defineAgent(markdown: MarkdownDocument, origin: Origin): Definition {
  const definition = new FileDefinition(markdown, origin);
  return listsTooMany(definition)
    ? new FileDefinition(markdown.refused(`The header lists more than ${LIMITS.listEntries} tools and skills`), origin)
    : definition;
}

/** `issues` are those of the whole JSON. With any at all, Claude Code refuses to start. */
export function defineFlagAgents(json: JsonDocument, issues: SchemaIssue[], scope: Scope = 'flag'): Definition[] {
  return Object.entries(isRecord(json.value) ? json.value : {}).map(([id, value]) => {
    const fields = isRecord(value) ? value : {};
    return {
      path: json.source.path,
      scope,
      document: {
        source: json.source,
        locate: (place) =>
          json.locate({ ...place, path: [id, ...place.path], part: place.path.length > 0 ? place.part : 'key' }),
      },
      id,
      description: typeof fields.description === 'string' ? fields.description : '',
      fields,
      issues: [],
      options: readOptions(issues.length > 0 ? {} : fields, [], false),
      skipped: issues.length > 0 ? { kind: 'invalid-flag' } : undefined,
      prompt: () => (typeof fields.prompt === 'string' ? fields.prompt : ''),
    };
  });
}
