import { replace } from '../../text/edit.ts';
import { rangeAt } from '../../text/range.ts';
import type { Rule } from '../rule.ts';
import { unsafeFix } from '../support/edits.ts';
import { AGENT, agentWith } from '../support/examples.ts';

export const wrongEncoding: Rule = {
  id: 'wrong-encoding',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'The file is not UTF-8 with LF or CRLF line ends',
  explanation:
    'Claude Code reads UTF-8, with or without a byte-order mark. It finds no header in UTF-16, which Windows PowerShell 5 writes by default, or in a file whose lines end in a bare carriage return. In Latin-1 and similar encodings the agent loads, but every accented letter is lost; that is a warning.',
  example: {
    bad: { [AGENT]: agentWith('tools: Read').replaceAll('\n', '\r') },
    good: 'tools: Read',
  },
  on: {
    utf16(_source, { fateWithoutHeader, report }) {
      report({
        at: rangeAt(0, 1),
        subject: 'utf-16',
        message: `The file is saved as UTF-16, so ${fateWithoutHeader}. Save it as UTF-8.`,
      });
    },
    bareCarriageReturns(source, { fateWithoutHeader, report }) {
      const breaks = [...source.text().matchAll(/\r(?!\n)/g)];
      report({
        at: rangeAt(0, 3),
        message: `Lines end in a bare carriage return, so ${fateWithoutHeader}. Save the file with LF or CRLF line ends.`,
        fix: unsafeFix(
          'End lines with LF',
          breaks.map(({ index }) => replace(rangeAt(index, 1), '\n')),
        ),
      });
    },
    notUtf8(source, { report }) {
      report({
        at: rangeAt(Math.max(0, source.text().indexOf('\ufffd')), 1),
        severity: 'warning',
        message:
          'The file is not valid UTF-8, so Claude Code replaces this and other characters with `\ufffd`. Save it as UTF-8.',
      });
    },
  },
};
