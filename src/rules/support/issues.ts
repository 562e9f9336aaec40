import type { Place } from '../../parse/place.ts';
import type { SchemaIssue } from '../../spec/validate.ts';
import type { Edit } from '../../text/edit.ts';
import { lineAt, textIn } from '../../text/range.ts';
import type { ValuePath } from '../../text/values.ts';
import type { AgentContext } from '../context.ts';
import { replaceValue } from './edits.ts';
import { quoted } from './yaml-text.ts';

/** The schema issues under a field, unless the repair made them. */
export const issuesIn = (context: AgentContext, field: string): SchemaIssue[] =>
  context.isDamagedByRepair(field) ? [] : context.definition.issues.filter(({ path }) => path[0] === field);

export const placeOf = ({ path, kind }: SchemaIssue): Place => ({
  path,
  part: kind === 'unknown-key' ? 'key' : undefined,
});

/** `color: #f00` has no value at all. */
export function commentAdvice({ markdown, head }: AgentContext, path: ValuePath): string {
  const { entry, node } = markdown?.find(path) ?? {};
  const isOnlyComment =
    entry && node?.value === null && /^:\s+#/.test(head.slice(entry.key.end, lineAt(head, entry.key.end).end));
  return isOnlyComment ? ' (`#` starts a comment unless the value is quoted)' : '';
}

/** Quotes a one-line value that YAML reads as a number, a list or the like. */
export function quoteAsText(context: AgentContext, field: string): Edit | undefined {
  const { node } = context.markdown?.find([field]) ?? {};
  const written = node && textIn(context.head, node);
  const isOneValue = written && !written.includes('\n') && (node.style === 'plain' || /^[[{]/.test(written));
  return isOneValue && node.value !== null ? replaceValue(context, [field], quoted(written)) : undefined;
}
