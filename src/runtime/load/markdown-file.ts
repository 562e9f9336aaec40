import { asBuffer, failed, type Host, type ReadFailure } from '../../host/host.ts';
import { type MarkdownDocument, parseDocument, unreadableDocument } from '../../parse/document.ts';
import { hasAgentFields } from '../../parse/intended-header.ts';
import { LIMITS } from '../../spec/limits.ts';
import { once } from '../../text/values.ts';

const SKILL_FIELD = /^(?:context:[ \t]*["']?fork\b|(?:allowed-tools|argument-hint|disable-model-invocation):)/m;

/** Agents and skills are often linked in from outside the repository. Anything else that is goes unread. */
export function documentOf(file: string, content: Uint8Array | ReadFailure): MarkdownDocument {
  if (!failed(content)) return parseDocument(file, content);
  const linked = content.withheld && parseDocument(file, content.withheld, true);
  const isDefinition = (head: string) => /^\s*---/.test(head) && (hasAgentFields(head) || SKILL_FIELD.test(head));
  return linked && isDefinition(linked.source.head) ? linked : unreadableDocument(file, content);
}

/** A skill, command or CLAUDE.md: read when first asked for, and parsed only if its text is of interest. */
export class MarkdownFile {
  private readonly host: Host;
  readonly path: string;
  private readonly content = once(() => this.host.read(this.path, LIMITS.agentFileBytes));

  readonly document = once(() => documentOf(this.path, this.content()));

  constructor(host: Host, path: string) {
    this.host = host;
    this.path = path;
  }

  /** Undefined when the file cannot be read. */
  bytes(): Buffer | undefined {
    const content = this.content();
    if (!failed(content)) return asBuffer(content);
    const { fault, source } = this.document();
    return content.withheld && fault?.kind !== 'unreadable' ? source.bytes : undefined;
  }
}
