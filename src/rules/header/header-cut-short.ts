import { fieldOnLine } from '../../parse/intended-header.ts';
import { replace } from '../../text/edit.ts';
import { lineAt, lineEndingOf, rangeAt, textIn } from '../../text/range.ts';
import { code, list } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { unsafeFix } from '../support/edits.ts';
import { wholeHeader } from '../support/examples.ts';

export const headerCutShort: Rule = {
  id: 'header-cut-short',
  severity: 'error',
  fixes: 'unsafe',
  summary: 'Three dashes inside the header end it early',
  explanation:
    'GitHub and editors end a header at a line of dashes. Claude Code ends it at the next three dashes anywhere: in a value, a comment or a block of text. Every field after them becomes prompt text, and an agent that loses `tools` inherits every tool. A closing line that is not exactly `---` loses nothing, and is a warning.',
  example: {
    bad: wholeHeader('name: reviewer\ndescription: Use after a change --- always.\ntools: Read'),
    good: wholeHeader('name: reviewer\ndescription: Use after a change -- always.\ntools: Read'),
  },
  on: {
    headerCutShort({ markdown, closing, lost }, context) {
      const text = markdown.source.text();
      const fields = textIn(text, lost)
        .split('\n')
        .flatMap((line) => fieldOnLine(line) ?? []);
      const outcome = markdown.fault
        ? `What comes before them is not valid YAML, so ${context.fateWithoutHeader}`
        : `The rest becomes prompt text${fields.length > 0 ? `, ${list(fields.map(code))} included` : ''}${
            context.definition.skipped
              ? ', and the agent is skipped'
              : fields.includes('tools')
                ? ', so the agent gets every tool'
                : ''
          }`;
      const edits = [...text.slice(closing.start, lost.end).matchAll(/-{3,}/g)].map((run) => {
        const range = rangeAt(closing.start + run.index, run[0].length);
        const isRule = textIn(text, lineAt(text, range.start)).trim() === run[0];
        return replace(range, isRule ? '***' : '--');
      });
      context.report({
        at: closing,
        message: `Claude Code ends the header at these three dashes. ${outcome}. Write \`--\` or \`—\` instead.`,
        fix: unsafeFix('Shorten the dashes', edits),
      });
    },
    irregularClosing({ line, before, after }, { head, report }) {
      const newline = lineEndingOf(head);
      const prompt = after.replace(/^-+\s*/, '');
      const ownLine = `${before.trim() === '' ? '' : before + newline}---${prompt && newline + prompt}`;
      report({
        at: line,
        severity: 'warning',
        message: after
          ? `Claude Code ends the header after three dashes, so the prompt starts with ${code(after)}. Put exactly \`---\` on the line.`
          : 'Claude Code ends the header here, but GitHub and editors do not. Put `---` at the start of a line of its own.',
        fix: unsafeFix('Put `---` on a line of its own', replace(line, ownLine)),
      });
    },
  },
};
