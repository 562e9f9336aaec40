import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { unsafeFix } from '../support/edits.ts';
import { wholeHeader } from '../support/examples.ts';

export const repairChangesValue: Rule = {
  id: 'repair-changes-value',
  severity: 'error',
  fixes: 'unsafe',
  summary: "Claude Code's repair of one line changes the value of another",
  explanation:
    'The repair quotes every top-level value with a special character in it, not only the broken one. A trailing comment becomes part of the value, so `tools: Read # no Bash` grants Bash, and a `{…}` map becomes text.',
  example: {
    bad: wholeHeader('name: reviewer\ndescription: Use when: a change is ready\nmodel: haiku # cheap'),
    good: wholeHeader('name: reviewer\ndescription: "Use when: a change is ready"\nmodel: haiku # cheap'),
  },
  on: {
    damagedByRepair({ line, repair }, { report }) {
      const [cause] = repair.causes;
      const culprit = cause ? `The value of ${code(cause.key)} is not valid YAML` : 'The header is indented with tabs';
      report({
        at: line,
        message: `${culprit}, and Claude Code's repair of it turns ${code(line.key)} into the text ${code(line.value)}. ${cause ? `Put the value of ${code(cause.key)} in quotes` : 'Indent with spaces'}.`,
        fix: unsafeFix('Write it as valid YAML', repair.edits),
      });
    },
  },
};
