import { BUILT_IN_AGENTS } from '../../spec/release.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { wholeHeader } from '../support/examples.ts';
import { conventionalName } from '../support/names.ts';

export const nameStyle: Rule = {
  id: 'name-style',
  severity: 'warning',
  summary: '`name` is not lowercase words joined by hyphens',
  explanation:
    "Such a name loads, and the Agent tool finds it whatever its case, spaces, `-` and `_`. But permission rules, hook matchers, mentions and a skill's `agent` must repeat it exactly, and parentheses or commas break `Agent(…)` rules. There is no fix, because other files may refer to the name.",
  example: {
    bad: wholeHeader('name: Code Reviewer\ndescription: Use after a change.'),
    good: wholeHeader('name: code-reviewer\ndescription: Use after a change.'),
  },
  on: {
    validName(name, { report }) {
      if (/^[a-z\d]+(?:[.-][a-z\d]+)*$/.test(name) || BUILT_IN_AGENTS.includes(name)) return;
      const better = conventionalName(name);
      if (better === name) return;
      report({
        at: { path: ['name'] },
        message: `${code(name)} loads, but permission rules, hook matchers and a skill's \`agent\` must match it exactly. The convention is ${better ? code(better) : 'lowercase words joined by hyphens'}.`,
      });
    },
  },
};
