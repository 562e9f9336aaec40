import type { MarkdownDocument } from '../../parse/document.ts';
import { findMisplacedHeader } from '../../parse/intended-header.ts';
import { meantField } from './keys.ts';

/** Markdown that makes no attempt at an agent's header. */
export function isDocumentation({ fault, fields, source }: MarkdownDocument): boolean {
  if (fault) return fault.kind === 'absent' && !findMisplacedHeader(source.head);
  return !('name' in fields) && !Object.keys(fields).some((key) => meantField(key));
}
