import { FREE_TEXT_FIELDS } from '../../spec/fields.js';
import { replace } from '../../text/edit.js';
import { lineAt, type Range, textIn } from '../../text/range.js';
import { code } from '../../text/words.js';
import type { Rule } from '../rule.js';
import { quoted, unsafeFix } from '../support/edits.js';
import { wholeHeader } from '../support/examples.js';

export const truncatedValue: Rule = {
  id: 'truncated-value',
  severity: 'warning',
  fixes: 'unsafe',
  summary: 'YAML drops part of an unquoted text',
  explanation:
    'In an unquoted value, ` #` starts a comment, and a first word that begins with `!` or `&` is a tag or an anchor. Claude Code never sees those parts. A comment with a space after its `#` is taken as meant.',
  example: {
    bad: wholeHeader('name: reviewer\ndescription: Use for bugs like #12 and its kin'),
    good: wholeHeader('name: reviewer\ndescription: "Use for bugs like #12 and its kin"'),
  },
  when: ['comment-or-tag'],
  checkAgent({ markdown, head, report }) {
    for (const { name, node } of markdown?.header?.root?.entries ?? []) {
      if (node.style !== 'plain' || node.start === node.end || !FREE_TEXT_FIELDS.includes(name)) continue;
      const rest = head.slice(node.end, lineAt(head, node.end).end).trimEnd();
      const prefix = node.prefix && textIn(head, node.prefix);
      const losesStart = prefix !== undefined && !prefix.startsWith('!!') && !head.includes(`*${prefix.slice(1)}`);
      const losesEnd = /^[ \t]+#\S/.test(rest);
      if (!losesStart && !losesEnd) continue;
      const whole = {
        start: losesStart ? (node.prefix as Range).start : node.start,
        end: node.end + (losesEnd ? rest.length : 0),
      };
      const lost = losesStart ? (node.prefix as Range) : { start: node.end + rest.indexOf('#'), end: whole.end };
      report({
        at: lost,
        message: `YAML takes ${code(textIn(head, lost))} for ${losesStart ? 'a tag or anchor' : 'a comment'}, so Claude Code leaves it out of ${code(name)}. Put the whole value in quotes.`,
        fix: unsafeFix(
          'Quote the whole value',
          replace(
            whole,
            quoted(
              textIn(head, whole)
                .split(/\r?\n/)
                .map((line) => line.trim())
                .join(' '),
            ),
          ),
        ),
      });
    }
  },
};
