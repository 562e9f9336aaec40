import path from 'node:path';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { wholeHeader } from '../support/examples.ts';

export const nameMatchesFile: Rule = {
  id: 'name-matches-file',
  severity: 'off',
  summary: '`name` differs from the file name',
  explanation:
    'Claude Code does not mind. Keeping the two alike makes an agent easy to find, and stops two files in a folder from sharing a name.',
  example: { bad: wholeHeader('name: checker\ndescription: Use after a change.'), good: 'tools: Read' },
  on: {
    validName(name, { definition, markdown, report }) {
      const stem = path.parse(definition.path).name;
      if (!markdown || name === stem) return;
      report({
        at: { path: ['name'] },
        message: `The agent is called ${code(name)} but its file ${code(stem)}. Rename one of them.`,
      });
    },
  },
};
