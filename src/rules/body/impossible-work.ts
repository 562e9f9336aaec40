import type { Need } from '../../parse/english/orders.ts';
import { ACCESS_WORDS } from '../../spec/tools.ts';
import { textIn } from '../../text/range.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { withPrompt } from '../support/examples.ts';

const NEEDS: Record<Need, { cannot: string; tool: string }> = {
  shell: { cannot: ACCESS_WORDS.shell, tool: '`Bash`' },
  write: { cannot: ACCESS_WORDS.write, tool: '`Write` or `Edit`' },
  network: { cannot: ACCESS_WORDS.network, tool: '`WebFetch` or `WebSearch`' },
};

export const impossibleWork: Rule = {
  id: 'impossible-work',
  severity: 'warning',
  summary: "The prompt orders work that the agent's tools cannot do",
  explanation:
    'The agent will skip the step, or say that it did it. Plain orders in English count: to run a command, to commit, to save or edit a file, or to search the web. They do not count in code, when negated, or as advice for someone else. An agent with a shell, an MCP server or `Agent` may do anything, and is not reported.',
  example: {
    bad: withPrompt('Run `npm test`, and report what fails.', 'tools: Read, Grep'),
    good: withPrompt('Run `npm test`, and report what fails.', 'tools: Read, Grep, Bash'),
  },
  on: {
    impossibleOrder({ need, at }, { prose, report }) {
      const { cannot, tool } = NEEDS[need];
      const order = textIn(prose.text, at).replace(/`|\*\*/g, '');
      report({
        at,
        subject: need,
        message: `The prompt says ${code(order)}, but the agent cannot ${cannot}. Give it ${tool}, or leave that to its caller.`,
      });
    },
  },
};
