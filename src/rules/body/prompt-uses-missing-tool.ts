import { TOOLS } from '../../spec/tools.ts';
import { code } from '../../text/words.ts';
import type { Rule } from '../rule.ts';
import { withPrompt } from '../support/examples.ts';

export const promptUsesMissingTool: Rule = {
  id: 'prompt-uses-missing-tool',
  severity: 'info',
  summary: 'The prompt tells the agent to use a tool that it lacks',
  explanation:
    'The agent cannot do as it is told, and will improvise. Only plain instructions such as "use the Bash tool" count, outside code blocks, not negated and not about the caller.',
  example: {
    bad: withPrompt('Use the Bash tool to run the tests.'),
    good: withPrompt('Use the Bash tool to run the tests.', 'tools: Read, Bash'),
  },
  on: {
    lackedTool({ tool, word, at }, { tools, report }) {
      const isBarred = tools.decisions.some((decision) => decision.tool === tool) || TOOLS.get(tool)?.reach === 'main';
      report({
        at,
        message: `The prompt says to use ${code(word)}, which the agent does not get. ${isBarred ? 'Reword the prompt' : 'Add it to `tools`, or reword the prompt'}.`,
      });
    },
  },
};
