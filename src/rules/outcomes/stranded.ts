import { fieldOnLine } from '../../parse/intended-header.ts';
import { FIELD_LINE, OPENING_LENGTH, OPENS_WITH_KEY } from '../../parse/outline.ts';
import type { Prose } from '../../parse/prose.ts';
import { PERMISSION_MODES } from '../../spec/fields.ts';
import { LIMITS } from '../../spec/limits.ts';
import { familyOf } from '../../spec/models.ts';
import { currentName, TOOLS } from '../../spec/tools.ts';
import type { Edit } from '../../text/edit.ts';
import { insert, remove } from '../../text/edit.ts';
import type { Range } from '../../text/range.ts';
import { lineEndingOf, linesIn, nextLineAt, textIn } from '../../text/range.ts';
import type { AgentContext } from '../context.ts';
import { isMcpLike } from '../support/tool-names.ts';
import type { Emit } from './emit.ts';

export interface StrandedOutcomes {
  /** Header fields in the prompt. `edits` put the header's end after them, where the prompt opens with them. */
  strandedFields: { at: Range; fields: string[]; edits?: Edit[] };
}

/** Further down, only a value that would work in a header marks a line as a field rather than a sentence. */
function isFieldValue(field: string, value: string): boolean {
  if (field === 'model') return familyOf(value.trim()) !== undefined;
  if (field === 'maxTurns') return /^\d+\s*$/.test(value);
  if (field === 'permissionMode') return PERMISSION_MODES.includes(value.trim());
  return value.split(/[\s,[\]"']+/).every((name) => name === '' || TOOLS.has(currentName(name)) || isMcpLike(name));
}

/** The fields that the prompt opens with, and the edits that put the header's end after them. */
function leadingFields(prose: Prose, opening: string, closing: Range): { lines: Range[]; edits: Edit[] } | undefined {
  const lead = OPENS_WITH_KEY.exec(opening)?.[0];
  if (lead === undefined) return undefined;
  const { text } = prose;
  const start = prose.bodyStart + lead.length;
  const all = linesIn(text, { start, end: Math.min(text.length, start + LIMITS.headerCharacters) });
  const end = all.findIndex((line) => !/^(?:[\w-]+:(?:\s|$)|[ \t]+\S)/.test(textIn(text, line)));
  const lines = end < 0 ? all : all.slice(0, end);
  const [first, last, next] = [lines[0], lines.at(-1), all[end]];
  if (!first || !last || !fieldOnLine(textIn(text, first))) return undefined;
  const isClosed = next !== undefined && textIn(text, next).trim() === '---';
  return {
    lines,
    edits: [
      remove({ start: closing.start, end: start }),
      ...(isClosed ? [] : [insert(last.end, `${lineEndingOf(text)}---`)]),
    ],
  };
}

export function findStrandedFields({ prose, markdown, definition }: AgentContext, emit: Emit<StrandedOutcomes>): void {
  if (!markdown?.header) return;
  const opening = prose.text.slice(prose.bodyStart, nextLineAt(prose.text, prose.bodyStart + OPENING_LENGTH));
  const leading = leadingFields(prose, opening, markdown.header.closing);
  if (leading) {
    const fields = leading.lines.flatMap((line) => fieldOnLine(textIn(prose.text, line)) ?? []);
    emit('strandedFields', { at: leading.lines[0] as Range, fields, edits: leading.edits });
    return;
  }
  for (const { 0: rest, 1: field = '', 2: value = '', index } of opening.matchAll(FIELD_LINE)) {
    const colon = prose.bodyStart + index;
    const at = { start: colon - field.length, end: colon + rest.length };
    if (field in definition.fields || !isFieldValue(field, value) || !prose.is('text', at.start)) continue;
    emit('strandedFields', { at, fields: [field] });
  }
}
