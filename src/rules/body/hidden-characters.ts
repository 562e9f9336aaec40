import type { Concealment } from '../../parse/hidden-text.ts';
import { spelledByTags } from '../../parse/hidden-text.ts';
import { remove } from '../../text/edit.ts';
import { textIn } from '../../text/range.ts';
import { code, count } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { unsafeFix } from '../support/edits.ts';
import { withPrompt } from '../support/examples.ts';

const EFFECTS: Record<Exclude<Concealment, 'tags'>, string> = {
  direction: 'reorders the text around it, so a reviewer does not see what Claude reads',
  'terminal-control': 'can make a terminal hide text that Claude reads',
  'zero-width': 'does not show, and can carry text or keep a search from finding a word',
};

const codePointOf = (text: string): string =>
  `U+${(text.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0')}`;

export const hiddenCharacters: Rule = {
  id: 'hidden-characters',
  severity: 'warning',
  fixes: 'unsafe',
  summary: 'Invisible characters hide text from a reviewer',
  explanation:
    'Claude is sent characters that editors and diffs do not show. Unicode tag characters spell whole sentences, and are an error. Direction controls, terminal escapes and zero-width characters are a warning. What emoji and other scripts need is not reported. In the example, a zero-width space stands inside "Review".',
  example: { bad: withPrompt('Re\u200bview the change.'), good: withPrompt('Review the change.') },
  on: {
    hiddenText({ text, runs }, { report }) {
      const run = runs.find(({ kind }) => kind === 'tags') ?? runs[0];
      const hidden = runs.map((it) => textIn(text, it)).join('');
      const amount = [...hidden].length;
      const fault =
        run.kind === 'tags'
          ? `Invisible tag characters spell ${code(spelledByTags(hidden))}, which Claude is sent and a reviewer does not see`
          : `The character ${codePointOf(textIn(text, run))} ${EFFECTS[run.kind]}`;
      report({
        at: run,
        severity: run.kind === 'tags' ? 'error' : undefined,
        message: `${fault}. Remove ${amount === 1 ? 'it' : `the ${count(amount, 'invisible character')} on this line`}.`,
        fix: unsafeFix('Remove the invisible characters', runs.map(remove)),
      });
    },
  },
};
