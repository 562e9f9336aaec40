import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { safeFix } from '../support/edits.ts';
import { wholeHeader } from '../support/examples.ts';

export const repairedYaml: Rule = {
  id: 'repaired-yaml',
  severity: 'warning',
  fixes: 'safe',
  summary: 'The header loads only because Claude Code repairs it',
  explanation:
    'When a header does not parse, Claude Code quotes its top-level values, turns leading tabs into spaces and tries again. The agent loads, but GitHub, editors and other tools reject the file, and adding a comment, a block of text or CRLF line ends later can break it.',
  example: {
    bad: wholeHeader('name: reviewer\ndescription: Use when: a change is ready'),
    good: wholeHeader('name: reviewer\ndescription: "Use when: a change is ready"'),
  },
  on: {
    repaired({ repair, tabs }, { report }) {
      const fix = safeFix('Write it as valid YAML', repair.edits);
      const outcome = "so the header loads only through Claude Code's repair, and other tools reject it";
      for (const line of repair.causes) {
        report({
          at: line,
          subject: line.key,
          fix,
          message: `The value of ${code(line.key)} is not valid YAML, ${outcome}. Put it in quotes.`,
        });
      }
      if (tabs && repair.causes.length === 0) {
        report({
          at: tabs,
          subject: 'tabs',
          fix,
          message: `YAML cannot be indented with tabs, ${outcome}. Indent with spaces.`,
        });
      }
    },
  },
};
