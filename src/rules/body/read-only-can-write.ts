import { list } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { withPrompt } from '../support/examples.ts';

export const readOnlyCanWrite: Rule = {
  id: 'read-only-can-write',
  severity: 'warning',
  summary: 'The agent calls itself read-only, and can write',
  explanation:
    'Words restrict nothing, and both Claude and a reviewer trust them. Only what the description or the prompt says of the agent itself counts, and only Write, Edit and NotebookEdit: Bash can write too, but read-only agents often need it for `git diff`. An agent in plan mode, or with a `PreToolUse` hook on those tools, is not reported.',
  example: {
    bad: withPrompt('You are a read-only reviewer.', ''),
    good: withPrompt('You are a read-only reviewer.', 'tools: Read, Grep'),
  },
  on: {
    falseReadOnlyClaim({ at, writers }, { definition, report }) {
      const tools = list([...new Set(writers.map(({ tool }) => tool))]);
      const [route, advice] = definition.options.inheritsTools
        ? ['inherits', 'List what it needs in `tools`']
        : ['has', `Take ${tools} out of \`tools\``];
      report({
        at,
        subject: 'claim',
        message: `The agent is said to be read-only, but ${route} ${tools}. ${advice}, or drop the claim.`,
      });
    },
  },
};
