import { type Edit, insert, replace } from '../../text/edit.ts';
import { lineEndingOf, linesIn, rangeAt, textIn } from '../../text/range.ts';
import type { Rule } from '../rule.ts';
import { unsafeFix } from '../support/edits.ts';
import { AGENT, NAME_AND_DESCRIPTION } from '../support/examples.ts';

/** Closes the header after its last line that reads as YAML. */
function closeHeader(text: string): Edit | undefined {
  const [, ...lines] = linesIn(text, { start: 0, end: text.length });
  const next = lines.findIndex((line) => !/^(?:[\w-]+:(?:\s|$)|[ \t]+\S|- )/.test(textIn(text, line)));
  const last = (next < 0 ? lines : lines.slice(0, next)).at(-1);
  const following = lines[next];
  if (following && /^(?:\.\.\.|--|[–—]+-?)\s*$/.test(textIn(text, following))) return replace(following, '---');
  return last && insert(last.end, `${lineEndingOf(text)}---`);
}

export const unclosedHeader: Rule = {
  id: 'unclosed-header',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'The header has no closing `---`',
  explanation: "Without three more dashes Claude Code reads no fields at all. YAML's `...` does not close a header.",
  example: { bad: { [AGENT]: `---\n${NAME_AND_DESCRIPTION}\n\nReview the change.\n` }, good: 'tools: Read' },
  on: {
    unclosedHeader(source, { fateWithoutHeader, report }) {
      report({
        at: rangeAt(0, 3),
        message: `The header is never closed, so ${fateWithoutHeader}. Add a \`---\` line after its last field.`,
        fix: unsafeFix('Close the header', closeHeader(source.text())),
      });
    },
  },
};
