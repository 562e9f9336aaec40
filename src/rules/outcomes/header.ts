import type { Header, HeaderFault, MarkdownDocument } from '../../parse/document.ts';
import type { MisplacedHeader } from '../../parse/intended-header.ts';
import { findMisplacedHeader } from '../../parse/intended-header.ts';
import type { Source } from '../../parse/source.ts';
import type { Definition } from '../../runtime/load/definition.ts';
import type { Range } from '../../text/range.ts';
import { lineAt } from '../../text/range.ts';
import type { AgentContext } from '../context.ts';
import { isDocumentation } from '../support/documentation.ts';
import type { Emit } from './emit.ts';
import type { YamlOutcomes } from './yaml.ts';
import { classifyYaml } from './yaml.ts';

type Fault<Kind> = Extract<HeaderFault, { kind: Kind }>;

export interface HeaderOutcomes extends YamlOutcomes {
  unreadable: Fault<'unreadable'>;
  /** It leads out of the repository, to something that is not an agent. */
  linkOutside: Source;
  pastLimit: Fault<'limit'>;
  utf16: Source;
  bareCarriageReturns: Source;
  notUtf8: Source;
  unclosedHeader: Source;
  misplacedHeader: { text: string; found: MisplacedHeader };
  /** Three stray dashes end the header, and `lost` becomes prompt. */
  headerCutShort: { markdown: MarkdownDocument; closing: Range; lost: Range };
  /** Nothing is lost, but the closing dashes share their line. */
  irregularClosing: { line: Range; before: string; after: string };
  headerNotMap: Header;
  headerSyntaxError: { header: Header; fault: Fault<'syntax'> };
  /** Markdown that makes no attempt at an agent's header: a plugin loads it, and elsewhere it is skipped. */
  loadedDocumentation: MarkdownDocument;
  skippedDocumentation: MarkdownDocument;
  hollow: Definition;
}

/** README.md, CHANGELOG.md, MIGRATION_NOTES.md, _template.md and the like. */
const NAMED_AS_DOCUMENTATION = /[\\/](?:[A-Z][A-Z\d_-]+(?:[._-][\w-]+)?|[Rr]eadme(?:[._-][\w-]+)?|index|_[^\\/]*)\.md$/;

function emitDocumentation({ inPlugin }: AgentContext, markdown: MarkdownDocument, emit: Emit<HeaderOutcomes>): void {
  if (inPlugin) emit('loadedDocumentation', markdown);
  else if (!NAMED_AS_DOCUMENTATION.test(markdown.source.path)) emit('skippedDocumentation', markdown);
}

function classifyFault(
  context: AgentContext,
  markdown: MarkdownDocument,
  fault: HeaderFault,
  emit: Emit<HeaderOutcomes>,
): void {
  const { source } = markdown;
  const header = markdown.header as Header;
  if (fault.kind === 'unreadable' && source.leadsOut) emit('linkOutside', source);
  else if (fault.kind === 'unreadable') emit('unreadable', fault);
  else if (fault.kind === 'limit') emit('pastLimit', fault);
  else if (fault.kind === 'utf-16') emit('utf16', source);
  else if (fault.kind === 'bare-cr') emit('bareCarriageReturns', source);
  else if (fault.kind === 'unclosed') emit('unclosedHeader', source);
  else if (fault.kind === 'not-a-map') emit('headerNotMap', header);
  else if (fault.kind === 'syntax') emit('headerSyntaxError', { header, fault });
  else {
    const text = source.text();
    const found = findMisplacedHeader(text);
    if (found) emit('misplacedHeader', { text, found });
    else emitDocumentation(context, markdown, emit);
  }
}

function classifyClosing(head: string, closing: Range, emit: Emit<HeaderOutcomes>): void {
  const line = lineAt(head, closing.start);
  const before = head.slice(line.start, closing.start);
  const after = head.slice(closing.end, line.end).trim();
  if (before !== '' || after !== '') emit('irregularClosing', { line, before, after });
}

/** Returns whether Claude Code reads the header that the author meant it to. */
export function classifyHeader(context: AgentContext, emit: Emit<HeaderOutcomes>): boolean {
  const { markdown, definition, head, lostHeader } = context;
  if (!markdown) return !definition.skipped;
  const { fault, header } = markdown;
  if (definition.isHollow && !definition.skipped) emit('hollow', definition);
  if (!context.outline.isUtf8 && fault?.kind !== 'utf-16' && fault?.kind !== 'bare-cr')
    emit('notUtf8', markdown.source);

  if (header && lostHeader && fault?.kind !== 'limit') {
    emit('headerCutShort', { markdown, closing: header.closing, lost: lostHeader });
    return false;
  }
  if (fault) classifyFault(context, markdown, fault, emit);
  if (fault || !header) return false;
  if (!head.endsWith('\n---\n')) classifyClosing(head, header.closing, emit);

  const isAgent = !isDocumentation(markdown);
  if (!isAgent) emitDocumentation(context, markdown, emit);
  if (!isAgent || definition.isHollow) return false;
  classifyYaml(context, header, emit);
  return true;
}
