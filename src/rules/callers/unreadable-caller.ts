import { describeUnread, type UnreadCaller } from '../../runtime/references/unread.ts';
import { rangeAt } from '../../text/range.ts';
import type { Rule } from '../rule.ts';
import { pluginWith } from '../support/references.ts';

const hooks = (text: string) => pluginWith('hooks/hooks.json', `${text}\n`);

const REMEDIES: Record<UnreadCaller['cause'], string> = {
  'not-json': 'Correct it',
  'utf-16': 'Save it as UTF-8',
  'too-large': 'Shorten it, or add it to `ignore`',
  unreadable: 'Mend that, or add it to `ignore`',
};

export const unreadableCaller: Rule = {
  id: 'unreadable-caller',
  severity: 'warning',
  summary: 'A file that may call agents could not be checked',
  explanation:
    "A skill, a command, a `CLAUDE.md` or a plugin's hooks could not be read, so nothing is known about the agents that it names.",
  example: { bad: hooks('{ "hooks": {}, }'), good: hooks('{ "hooks": {} }') },
  on: {
    unreadCaller(unread, { report }) {
      report({
        at: unread.cause === 'not-json' ? unread.document.syntaxError().range : rangeAt(0, 0),
        subject: unread.cause,
        message: `This file ${describeUnread(unread)}, so the agents that it names were not checked. ${REMEDIES[unread.cause]}.`,
      });
    },
  },
};
