import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { withPrompt } from '../support/examples.ts';

export const brokenLink: Rule = {
  id: 'broken-link',
  severity: 'warning',
  summary: 'A relative link in the prompt leads nowhere',
  explanation:
    "The agent wastes turns looking for the file, or goes on without it. A link counts as sound if it resolves from the agent's file, its plugin or its project. Code is not searched.",
  example: {
    bad: withPrompt('Follow the [style guide](docs/style.md).'),
    good: { ...withPrompt('Follow the [style guide](docs/style.md).'), 'docs/style.md': 'Be brief.\n' },
  },
  on: {
    brokenLink({ target, at }, { report }) {
      report({
        at,
        message: `${code(target)} does not exist, so the agent cannot follow this link. Correct the path, or remove it.`,
      });
    },
  },
};
