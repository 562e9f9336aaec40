import type { Edit } from '../../text/edit.ts';
import { maskText } from '../../text/mask.ts';
import { lineAt, linesIn, type Range, textIn } from '../../text/range.ts';
import { kindOf } from '../../text/values.ts';
import type { Rule } from '../rule.ts';
import { unsafeFix } from '../support/edits.ts';
import { wholeHeader } from '../support/examples.ts';
import { mendYaml } from '../support/mend-yaml.ts';

const ADVICE: [pattern: RegExp, cause: string, advice: string][] = [
  [
    /^ ?[\w-]+(?:：|:[\u00a0\u3000])/,
    'the colon or the space after the key is a look-alike character',
    'Retype it as `: `',
  ],
  [/^[\w-]+:[^\s/]/, 'there is no space after the colon', 'Add one'],
  [/^ *[\u00a0\u3000]/, 'the line is indented with look-alike spaces', 'Retype them'],
  [/\0/, 'the line holds a null character', 'Remove it'],
  [/^ *\t/, 'the line is indented with a tab', 'Indent with spaces'],
  [
    /^(?![\w-]+:(?:\s|$))[^\s#]/,
    'this line is neither a field nor indented under one',
    'Write text of several lines as a block: `|` after the key, then each line indented',
  ],
  [
    /^[\w-]+: +["']/,
    'the quotes in this value do not pair up, or a backslash in them is not an escape',
    'Quote the whole value once, or write it as a `|` block',
  ],
];
const QUOTE_IT = 'Quote the value, or write it as a `|` block';

/** js-yaml may notice a fault lines after it, so the first line that a mend would change is the better place. */
function faultyLine(head: string, offset: number, mend: Edit | undefined): Range {
  if (!mend) return lineAt(head, head[offset - 1] === '\n' && head.startsWith('---', offset) ? offset - 1 : offset);
  const lines = linesIn(head, mend);
  const unindented = lines.slice(1).find((line) => /^[^ \t#]/.test(textIn(head, line)));
  return unindented ?? lines.find((line) => line.start <= offset && offset <= line.end) ?? lineAt(head, mend.start);
}

export const invalidYaml: Rule = {
  id: 'invalid-yaml',
  severity: 'error',
  fixes: 'unsafe',
  summary: "The header is not valid YAML, even after Claude Code's repair",
  explanation:
    'In a project the agent vanishes. In a plugin it loads under its file name with every tool. The commonest cause is a description that runs over several lines, often with `<example>` blocks, without being indented. The fix rewrites only the entries that do not parse.',
  example: {
    bad: wholeHeader(
      'name: reviewer\ndescription: Use after a change. Examples:\n<example>\nuser: "Review this"\n</example>\ntools: Read',
    ),
    good: wholeHeader(
      'name: reviewer\ndescription: |-\n  Use after a change. Examples:\n  <example>\n  user: "Review this"\n  </example>\ntools: Read',
    ),
  },
  on: {
    headerNotMap(header, { head, fateWithoutHeader, report }) {
      report({
        at: lineAt(head, header.yaml.start),
        subject: '',
        message: `The header is ${kindOf(header.root?.value)}, not a map of fields, so ${fateWithoutHeader}. Start each line with a key, a colon and a space.`,
        fix: unsafeFix('Rewrite as fields', mendYaml(head, header.yaml)),
      });
    },
    headerSyntaxError({ header, fault }, { head, fateWithoutHeader, report }) {
      const edits = mendYaml(head, header.yaml);
      const line = faultyLine(head, fault.offset, edits?.[0]);
      const [, cause = fault.reason, advice = QUOTE_IT] =
        ADVICE.find(([pattern]) => pattern.test(textIn(head, line))) ?? [];
      const crlf = fault.blockedByCrlf ? ' With LF line ends it would be repaired, but with CRLF it is not.' : '';
      report({
        at: line,
        message: `The header is not valid YAML (${maskText(cause)}), so ${fateWithoutHeader}.${crlf} ${advice}.`,
        fix: unsafeFix('Rewrite as valid YAML', edits),
      });
    },
  },
};
