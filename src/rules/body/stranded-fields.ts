import { fieldOnLine } from '../../parse/intended-header.js';
import { FIELD_LINE, OPENING_LENGTH, OPENS_WITH_KEY } from '../../parse/outline.js';
import type { Prose } from '../../parse/prose.js';
import { PERMISSION_MODES } from '../../spec/fields.js';
import { LIMITS } from '../../spec/limits.js';
import { familyOf } from '../../spec/models.js';
import { currentName, TOOLS } from '../../spec/tools.js';
import { type Edit, insert, remove } from '../../text/edit.js';
import { lineEndingOf, linesIn, nextLineAt, type Range, textIn } from '../../text/range.js';
import { code, list } from '../../text/words.js';
import type { AgentContext } from '../context.js';
import type { Rule } from '../rule.js';
import { unsafeFix } from '../support/edits.js';
import { withPrompt } from '../support/examples.js';
import { isMcpLike } from '../support/tool-names.js';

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

function reportStranded(context: AgentContext, at: Range, fields: string[], edits?: Edit[]): void {
  const lost = fields.filter((field) => !(field in context.definition.fields));
  const widens = lost.includes('tools') || lost.includes('disallowedTools');
  context.report({
    at,
    severity: widens ? undefined : 'warning',
    message: `${list(fields.map(code))} ${fields.length > 1 ? 'are' : 'is'} below the header, where Claude Code takes it for prompt text${lost.includes('tools') ? ', so the agent gets every tool' : ''}. Move it into the header.`,
    fix: lost.length === fields.length ? unsafeFix('Move into the header', edits) : undefined,
  });
}

export const strandedFields: Rule = {
  id: 'stranded-fields',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'Header fields stand in the prompt',
  explanation:
    'Only the first `---` block is a header. A second block, or fields after the closing line, are prompt text. It is an error when a restriction on tools is lost, and otherwise a warning. The first kilobyte of the prompt is searched, outside code blocks.',
  example: { bad: withPrompt('tools: Read\n\nReview the change.', ''), good: withPrompt('Review the change.') },
  when: ['fields-in-prompt'],
  checkAgent(context) {
    const { prose, markdown, definition } = context;
    if (!markdown?.header) return;
    const opening = prose.text.slice(prose.bodyStart, nextLineAt(prose.text, prose.bodyStart + OPENING_LENGTH));
    const leading = leadingFields(prose, opening, markdown.header.closing);
    if (leading) {
      const fields = leading.lines.flatMap((line) => fieldOnLine(textIn(prose.text, line)) ?? []);
      return reportStranded(context, leading.lines[0] as Range, fields, leading.edits);
    }
    for (const { 0: line, 1: field = '', 2: value = '', index } of opening.matchAll(FIELD_LINE)) {
      const start = prose.bodyStart + index + 1;
      if (field in definition.fields || !isFieldValue(field, value) || !prose.is('text', start)) continue;
      reportStranded(context, { start, end: start + line.length - 1 }, [field]);
    }
  },
};
