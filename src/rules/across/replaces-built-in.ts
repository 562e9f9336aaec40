import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { wholeHeader } from '../support/examples.ts';
import { nameOf } from '../support/sites.ts';

export const replacesBuiltIn: Rule = {
  id: 'replaces-built-in',
  severity: 'warning',
  summary: 'An agent has the name of a built-in one',
  explanation:
    'It takes the place of the built-in agent wherever Claude would have used that, such as `Explore` for searching the code.',
  example: {
    bad: wholeHeader('name: Explore\ndescription: Use to search.'),
    good: wholeHeader('name: explorer\ndescription: Use to search.'),
  },
  on: {
    replacesBuiltIn(definition, { report }) {
      report({
        ...nameOf(definition),
        message: `${code(definition.id)} replaces Claude Code's built-in agent of that name. Rename it, unless that is meant.`,
      });
    },
  },
};
