import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { library } from '../src/lazy/load.ts';
import { parseDocument } from '../src/parse/document.ts';
import { markupAt } from '../src/parse/markdown/remark.ts';
import { Prose } from '../src/parse/prose.ts';
import { runs } from './support/arbitrary.ts';
import { AGENT, agent, findingsIn } from './support/run.ts';

const remark = Object.getPrototypeOf(library('markdown').markdown);
const LINK = '[notes](gone.md)';
const brokenLinksIn = (body) =>
  findingsIn({ [AGENT]: agent('', 'reviewer', body) }).filter(({ ruleId }) => ruleId === 'broken-link').length;

const line = fc
  .tuple(
    fc.constantFrom(
      ...Array(12).fill(''),
      ' ',
      '  ',
      '  ',
      '   ',
      '    ',
      '\t',
      '> ',
      '- ',
      '- ',
      '1. ',
      '2. ',
      '# ',
      '-     ',
      '  - ',
    ),
    fc.constantFrom(
      ...['', '', '', '', 'Q', 'Q', 'Q', '```', '```', '```', '```', '```js', '````', '``` `Q', '~~~', '---', '==='],
      ...['<!--', '--> Q', '<pre>', '</pre>', '<div>', '<example>', '<?', '?>', '<b>Q</b>', '<a href="Q', '">'],
      ...['`Q`', '`Q', 'Q`', '``Q`Q``', '[Q](Q)', '![`Q`](Q.md) Q', '\\[Q](Q)', '[Q', 'Q](Q)', '[a]: Q', '"Q'],
    ),
  )
  .map((parts) => parts.join(''));

/** After indented code, remark takes an empty list item or one numbered 2 for text, as CommonMark does not. */
const REMARK_STRAYS = /(?: {4}|\t).*\s+(?:2\. |(?:-|1\.) +$)/m;

test('a place in a prompt is what remark makes of it in the whole document', () => {
  fc.assert(
    fc.property(fc.array(line, { maxLength: 16, size: 'max' }), fc.constantFrom('\n', '\r\n'), (lines, ending) => {
      const prose = new Prose(parseDocument('', Buffer.from(agent('', 'reviewer', `Text.\n\n${lines.join(ending)}`))));
      const body = prose.text.slice(prose.bodyStart);
      fc.pre(!REMARK_STRAYS.test(body));
      const tree = library('markdown').markdown.parse(body);
      for (const { index } of body.matchAll(/Q/g))
        expect(['text', 'link'].find((markup) => prose.is(markup, prose.bodyStart + index))).toBe(
          markupAt(tree, index),
        );
    }),
    runs(2000),
  );
});

test.each([
  ['after an indented fence', `Text.\n\n    \`\`\`\n\n${LINK}`, 1],
  ['after a fence in a quote', `> \`\`\`\n> code\n\n${LINK}`, 1],
  ['after a fence that its list item ends', `- a\n  \`\`\`\n\n${LINK}`, 1],
  ['after a fence in a comment', `<!--\n\`\`\`\n-->\n\n${LINK}`, 1],
  ['after a megabyte of code', `\`\`\`\n${'\n'.repeat(1_000_000)}\`\`\`\n${LINK}`, 1],
  ['in a comment with blank lines', `Text.\n\n<!--\n\n${LINK}\n\n-->`, 0],
  ['in a fence that is never closed', `~~~\n\ncode\n\n${LINK}`, 0],
])('a link %s', (_, body, broken) => expect(brokenLinksIn(body)).toBe(broken));

test('remark is not asked about an ordinary prompt, and reads only the doubtful passage of another', () => {
  const parse = vi.spyOn(remark, 'parse');
  const ordinary =
    '# Steps\n\n<rules>\nBe brief.\n</rules>\n\n1. Run:\n   ```sh\n   make\n   ```\n\n```\ncode\n```\n\n';
  expect(brokenLinksIn(`${ordinary}Read \`a\` and ${LINK}.\n`)).toBe(1);
  expect(parse).not.toHaveBeenCalled();
  expect(brokenLinksIn(`${ordinary}Read <b>${LINK}</b>.\n\n${ordinary}`)).toBe(1);
  expect(parse.mock.calls.map(([text]) => text.trim())).toEqual([`Read <b>${LINK}</b>.`]);
  parse.mockRestore();
});
