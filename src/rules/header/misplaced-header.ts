import type { MisplacedHeader } from '../../parse/intended-header.ts';
import { type Edit, insert, remove, replace } from '../../text/edit.ts';
import { lineEndingOf, nextLineAt, type Range, rangeAt, textIn } from '../../text/range.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { unsafeFix } from '../support/edits.ts';
import { AGENT, agentWith } from '../support/examples.ts';

const CLOSING_FENCE = /^(?:`{3,}|~{3,})[ \t]*(?=\r?$)/gm;
const FIELD_OR_BLANK = /^(?:[\w-]+:(?:\s|$)|\s|- |#|$)/;

/** The block may hold the fields alone, the header with its dashes, or the whole file. */
function unfenced(text: string, fence: Range, hasOpening: boolean): Edit[] {
  const start = nextLineAt(text, fence.start);
  const closings = [...text.slice(start).matchAll(CLOSING_FENCE)].map((it) => rangeAt(start + it.index, it[0].length));
  const withoutLine = (line: Range) => remove({ start: line.start, end: nextLineAt(text, line.start) });
  const opening = hasOpening ? withoutLine(fence) : replace(fence, '---');
  const [first] = closings;
  if (!first) return [opening];
  const inside = text.slice(start, first.start).trimEnd().split(/\r?\n/);
  if (inside.at(-1) === '---') return [opening, withoutLine(first)];
  const holdsOnlyFields = inside.slice(hasOpening ? 1 : 0).every((line) => FIELD_OR_BLANK.test(line));
  return [opening, holdsOnlyFields ? replace(first, '---') : withoutLine(closings.at(-1) as Range)];
}

function diagnose(text: string, { opening, firstField, codeFence }: MisplacedHeader): [string, Edit[] | undefined] {
  const newline = lineEndingOf(text);
  if (codeFence) return ['The header is inside a code block', unfenced(text, codeFence, opening !== undefined)];
  const start = (opening ?? firstField).start;
  const above = text.slice(0, start);
  if (!opening) {
    return ['The header has no opening `---` line', [insert(start, `---${newline}`)]];
  }
  if (above.trim() === '') {
    const fence = textIn(text, opening).trim();
    const cause =
      fence === '---'
        ? 'Blank space or an invisible character comes before the header'
        : `The header opens with ${code(fence)}`;
    const comment = /#.*/.exec(fence)?.[0];
    return [cause, [replace({ start: 0, end: opening.end }, comment ? `---${newline}${comment}` : '---')]];
  }
  const closing = text.indexOf('\n---', opening.end);
  if (closing < 0) return ['Text comes before the header', undefined];
  const afterHeader = nextLineAt(text, closing + 1);
  const moved = text[afterHeader - 1] === '\n' ? above : newline + above;
  return ['Text comes before the header', [remove({ start: 0, end: start }), insert(afterHeader, moved)]];
}

export const misplacedHeader: Rule = {
  id: 'misplaced-header',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'The header does not open with `---` at the very start of the file',
  explanation:
    'Claude Code sees a header only when the file begins with exactly three dashes and a line break. A blank line, title, comment or code fence before them hides it, and so do `----` and `---yaml`. The fix moves any text from above the header to below it.',
  example: { bad: { [AGENT]: `# Reviewer\n\n${agentWith('tools: Read')}` }, good: 'tools: Read' },
  on: {
    misplacedHeader({ text, found }, { fateWithoutHeader, report }) {
      const [cause, edits] = diagnose(text, found);
      report({
        at: found.codeFence ?? found.opening ?? found.firstField,
        subject: '',
        message: `${cause}, so ${fateWithoutHeader}. Make \`---\` the whole of the first line.`,
        fix: unsafeFix('Start the file with the header', edits),
      });
    },
  },
};
