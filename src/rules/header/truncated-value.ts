import type { YamlEntry } from '../../parse/yaml/node.ts';
import { type Edit, replace } from '../../text/edit.ts';
import { lineAt, lineEndingOf, textIn } from '../../text/range.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { unsafeFix } from '../support/edits.ts';
import { wholeHeader } from '../support/examples.ts';
import type { Spill } from '../support/spill.ts';
import { quoted } from '../support/yaml-text.ts';

function foldedBack(head: string, { text, keys }: Spill): Edit {
  const { node } = text;
  const endOf = (entry: YamlEntry) => lineAt(head, Math.max(entry.key.end, entry.node.end - 1)).end;
  const own =
    node.style === 'plain' ? head.slice(node.start, endOf(text)).replace(/\r?\n\s*/g, ' ') : String(node.value).trim();
  const end = endOf(keys.at(-1) as YamlEntry);
  const lines = `${own}${head.slice(endOf(text), end)}`.split(/\r?\n/).map((line) => line && `  ${line}`);
  return replace({ start: text.key.end, end }, [': |-', ...lines].join(lineEndingOf(head)));
}

export const truncatedValue: Rule = {
  id: 'truncated-value',
  severity: 'warning',
  fixes: 'unsafe',
  summary: 'YAML drops part of an unquoted text',
  explanation:
    'In an unquoted value, ` #` starts a comment, and a first word that begins with `!` or `&` is a tag or an anchor. Claude Code never sees those parts. A comment with a space after its `#` is taken as meant. An unindented `user:` or `assistant:` line is a new key, so the examples in a description are lost too.',
  example: {
    bad: wholeHeader('name: reviewer\ndescription: Use for bugs like #12 and its kin'),
    good: wholeHeader('name: reviewer\ndescription: "Use for bugs like #12 and its kin"'),
  },
  on: {
    spilledText(spill, { head, report }) {
      const [first] = spill.keys;
      report({
        at: first.key,
        message: `YAML takes ${code(first.name)} for a new key, so Claude Code ends ${code(spill.text.name)} above this line. Write the text as a block: \`|\` after the key, then each line indented.`,
        fix: unsafeFix('Fold the lines into the text', foldedBack(head, spill)),
      });
    },
    truncatedText({ field, whole, lost, takenFor }, { head, report }) {
      const lines = textIn(head, whole).split(/\r?\n/);
      report({
        at: lost,
        message: `YAML takes ${code(textIn(head, lost))} for ${takenFor === 'tag' ? 'a tag or anchor' : 'a comment'}, so Claude Code leaves it out of ${code(field)}. Put the whole value in quotes.`,
        fix: unsafeFix('Quote the whole value', replace(whole, quoted(lines.map((line) => line.trim()).join(' ')))),
      });
    },
  },
};
