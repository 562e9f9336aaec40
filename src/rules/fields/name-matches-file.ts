import path from 'node:path';
import { isString } from '../../text/values.js';
import { code } from '../../text/words.js';
import type { Rule } from '../rule.js';
import { wholeHeader } from '../support/examples.js';

export const nameMatchesFile: Rule = {
  id: 'name-matches-file',
  severity: 'off',
  summary: '`name` differs from the file name',
  explanation:
    'Claude Code does not mind. Keeping the two alike makes an agent easy to find, and stops two files in a folder from sharing a name.',
  example: { bad: wholeHeader('name: checker\ndescription: Use after a change.'), good: 'tools: Read' },
  checkAgent({ definition, markdown, report }) {
    const { name } = definition.fields;
    const stem = path.parse(definition.path).name;
    if (!markdown || !isString(name) || name === stem) return;
    report({
      at: { path: ['name'] },
      message: `The agent is called ${code(name)} but its file ${code(stem)}. Rename one of them.`,
    });
  },
};
