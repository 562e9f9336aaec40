import path from 'node:path';
import type { HeaderFault, MarkdownDocument } from '../../parse/document.js';
import type { JsonDocument } from '../../parse/json.js';
import type { Locatable } from '../../parse/place.js';
import { asText } from '../../parse/yaml/node.js';
import { IGNORED_IN_PLUGINS, PLUGIN_DESCRIPTION_KEYS } from '../../spec/fields.js';
import { LIMITS } from '../../spec/limits.js';
import { describeIssue, type SchemaIssue, validate } from '../../spec/validate.js';
import { isRecord, showPath } from '../../text/values.js';
import { code } from '../../text/words.js';
import type { Scope } from '../world.js';
import { findStrayGuard, isFatalHookIssue } from './guard-hooks.js';
import { type AgentOptions, readOptions } from './options.js';

/** What Claude Code makes of one file, or of one entry in `--agents`, before it meets any other. */
export interface Definition {
  path: string;
  scope: Scope;
  /** Where findings point. Places are relative to the fields. */
  document: Locatable;
  /** Undefined for `--agents`. */
  markdown?: MarkdownDocument;
  /** The name that calls it. For a skipped file, the name it would have, or else its file name. */
  id: string;
  description: string;
  fields: Record<string, unknown>;
  issues: SchemaIssue[];
  options: AgentOptions;
  /** Why it does not load. */
  skipped?: string;
  /** Claude Code keeps only the name of an agent under `node_modules`: it starts with no tools and no prompt. */
  isHollow?: boolean;
  prompt(): string;
}

export const hollow = (definition: Definition): Definition => ({
  ...definition,
  isHollow: true,
  options: readOptions({ tools: [] }, [], true),
  prompt: () => '',
});

export interface Origin {
  scope: Scope;
  /** For a plugin's agent: the plugin's name, then the subfolders. */
  namespace?: readonly string[];
}

function describeFault(fault: HeaderFault): string {
  switch (fault.kind) {
    case 'unreadable':
      return `it cannot be read (${fault.detail})`;
    case 'limit':
      return fault.reason.replace(/^The/, 'the');
    case 'utf-16':
      return 'it is saved as UTF-16';
    case 'bare-cr':
      return 'its lines end in bare carriage returns';
    case 'absent':
      return 'it does not start with a `---` header';
    case 'unclosed':
      return 'its header is never closed';
    case 'not-a-map':
      return 'its header is not a map of fields';
    case 'syntax':
      return 'its header is not valid YAML';
  }
}

/** A description of only spaces is useless, but loads. */
export const isFatalIssue = ({ path, value }: SchemaIssue): boolean =>
  path[0] === 'name' || (path[0] === 'description' && (typeof value !== 'string' || value === ''));

function whySkipped({ fault, fields }: MarkdownDocument, issues: SchemaIssue[]): string | undefined {
  if (fault) return describeFault(fault);
  const fatal = issues.find((issue) => isFatalIssue(issue) || isFatalHookIssue(issue));
  if (fatal) return describeIssue(fatal);
  const stray = findStrayGuard(fields);
  return stray && `${code(showPath(stray))} looks like a guard hook in the wrong place`;
}

const fileStem = (file: string): string => path.basename(file).replace(/\.md$/i, '');

function pluginDescription(fields: Record<string, unknown>, plugin: string | undefined): string {
  const texts = PLUGIN_DESCRIPTION_KEYS.map((key) => fields[key]).filter(
    (it) => it !== undefined && typeof it !== 'object',
  );
  return texts.map((text) => String(text).trim()).find(Boolean) ?? `Agent from ${plugin} plugin`;
}

export function defineAgent(markdown: MarkdownDocument, { scope, namespace = [] }: Origin): Definition {
  const { fields, fault, source } = markdown;
  const issues = fault ? [] : validate('header', fields);
  const { name, description } = fields;
  const inPlugin = scope === 'plugin';
  const honoured = inPlugin
    ? Object.fromEntries(Object.entries(fields).filter(([key]) => !IGNORED_IN_PLUGINS.includes(key)))
    : fields;
  const options = readOptions(honoured, issues, true);
  if ((options.tools?.length ?? 0) + options.disallowedTools.length + options.skills.length > LIMITS.listEntries) {
    return defineAgent(markdown.refused(`The header lists more than ${LIMITS.listEntries} tools and skills`), {
      scope,
      namespace,
    });
  }
  const definition: Definition = {
    path: source.path,
    scope,
    document: markdown,
    markdown,
    id: '',
    description: '',
    fields,
    issues,
    options,
    skipped: undefined,
    prompt: () => markdown.body(),
  };
  if (inPlugin) {
    definition.id = [...namespace, asText(name ?? '') || fileStem(source.path)].join(':');
    definition.description = pluginDescription(fields, namespace[0]);
    if (fault?.kind === 'limit' || fault?.kind === 'unreadable') definition.skipped = describeFault(fault);
  } else {
    definition.id = typeof name === 'string' && name !== '' ? name : fileStem(source.path);
    definition.description = typeof description === 'string' ? description.replaceAll('\\n', '\n') : '';
    definition.skipped = whySkipped(markdown, issues);
  }
  return definition;
}

/** `issues` are those of the whole JSON. With any at all, Claude Code refuses to start. */
export function defineFlagAgents(json: JsonDocument, issues: SchemaIssue[]): Definition[] {
  return Object.entries(isRecord(json.value) ? json.value : {}).map(([id, value]) => {
    const fields = isRecord(value) ? value : {};
    return {
      path: json.source.path,
      scope: 'flag',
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
      skipped: issues.length > 0 ? 'the `--agents` JSON is invalid' : undefined,
      prompt: () => (typeof fields.prompt === 'string' ? fields.prompt : ''),
    };
  });
}
