import path from 'node:path';
import { decode, failed, type Host } from '../../host/host.ts';
import { type MarkdownDocument, parseDocument } from '../../parse/document.ts';
import { JsonDocument } from '../../parse/json.ts';
import { LIMITS } from '../../spec/limits.ts';
import { type SchemaIssue, type SchemaName, validate } from '../../spec/validate.ts';
import { UsageError } from '../../text/usage-error.ts';
import { isRecord, remember } from '../../text/values.ts';
import { type Definition, defineAgent, type Origin } from './definition.ts';
import { documentOf, MarkdownFile } from './markdown-file.ts';

/** A JSON file that bears on agents: settings, a manifest, MCP servers. */
export interface ContextFile {
  schema?: SchemaName;
  document: JsonDocument;
  unreadable?: string;
  /** Claude Code reads it, but it is really outside the repository. */
  leadsOut?: boolean;
  issues: SchemaIssue[];
  /** Undefined when Claude Code would reject the file. */
  value?: Record<string, unknown>;
}

/** Definitions by the bytes they were read from. With a snapshot host, later analyses parse only what changed. */
export type DefinitionCache = WeakMap<Uint8Array, { origin: string; definition: Definition }>;

function contextFile(file: string, content: string | Uint8Array, schema?: SchemaName): ContextFile {
  const document = new JsonDocument(file, content);
  const issues = schema && document.value !== undefined ? validate(schema, document.value) : [];
  return {
    schema,
    document,
    issues,
    value: issues.length === 0 && isRecord(document.value) ? document.value : undefined,
  };
}

/** Reads files for one analysis. */
export class Loader {
  readonly host: Host;
  private readonly cache?: DefinitionCache;
  private readonly contextFiles = new Map<string, ContextFile | undefined>();
  private readonly markdownFiles = new Map<string, MarkdownFile>();

  constructor(host: Host, cache?: DefinitionCache) {
    this.host = host;
    this.cache = cache;
  }

  /** Empty when the file cannot be read. */
  text(file: string): { text: string; leadsOut: boolean } {
    const bytes = this.host.read(file, LIMITS.agentFileBytes);
    return failed(bytes)
      ? { text: '', leadsOut: bytes.failure === 'outside' }
      : { text: decode(bytes), leadsOut: false };
  }

  markdown(file: string): MarkdownDocument {
    return documentOf(file, this.host.read(file, LIMITS.agentFileBytes));
  }

  markdownFile(file: string): MarkdownFile {
    return remember(this.markdownFiles, file, () => new MarkdownFile(this.host, file));
  }

  agent(file: string, origin: Origin): Definition {
    const bytes = this.host.read(file, LIMITS.agentFileBytes);
    if (failed(bytes) || !this.cache) return defineAgent(documentOf(file, bytes), origin);
    const key = origin.namespace?.join(':') ?? origin.scope;
    const cached = this.cache.get(bytes);
    if (cached?.origin === key && cached.definition.path === file) return cached.definition;
    const definition = defineAgent(parseDocument(file, bytes), origin);
    this.cache.set(bytes, { origin: key, definition });
    return definition;
  }

  /** Undefined when the file does not exist. */
  json(file: string, schema?: SchemaName): ContextFile | undefined {
    return remember(this.contextFiles, `${schema}:${file}`, () => {
      const kind = this.host.kindOf(file);
      if (!kind) return undefined;
      if (kind === 'other') return { ...contextFile(file, '', schema), unreadable: 'not a regular file' };
      const bytes = this.host.read(file, LIMITS.contextFileBytes);
      if (!failed(bytes)) return contextFile(file, bytes, schema);
      return { ...contextFile(file, '', schema), unreadable: bytes.detail, leadsOut: bytes.failure === 'outside' };
    });
  }

  /** The value of a flag that takes JSON or the path of a JSON file. */
  jsonFlag(flag: string, value: string, schema: SchemaName): ContextFile {
    const found = /^\s*[{[]/.test(value)
      ? contextFile(`<${flag}>`, value, schema)
      : this.json(path.resolve(this.host.cwd, value), schema);
    if (!found) throw new UsageError(`${flag}: ${value} is neither JSON nor an existing file.`);
    if (found.document.value === undefined) {
      throw new UsageError(`${flag} is not valid JSON: ${found.unreadable ?? found.document.syntaxError().reason}.`);
    }
    return found;
  }
}
