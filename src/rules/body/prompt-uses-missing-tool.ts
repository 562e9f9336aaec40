import { currentName, TOOLS } from '../../spec/tools.js';
import { lineStartAt, rangeAt } from '../../text/range.js';
import { code } from '../../text/words.js';
import type { Rule } from '../rule.js';
import { withPrompt } from '../support/examples.js';
import { isAlsoMainAgent } from '../support/tool-names.js';

const INSTRUCTION = /\b(?:[Uu]se|[Cc]all|[Ii]nvoke) (?:the )?([`*]*)([A-Z][A-Za-z]+)[`*]*( tool| to | for )?/g;
const NEGATION = /\b(?:not|never|no|cannot|avoid|without|unavailable)\b|n['’]t\b/i;

export const promptUsesMissingTool: Rule = {
  id: 'prompt-uses-missing-tool',
  severity: 'info',
  summary: 'The prompt tells the agent to use a tool that it lacks',
  explanation:
    'The agent cannot do as it is told, and will improvise. Only plain instructions such as "use the Bash tool" count, outside code blocks and not negated.',
  example: {
    bad: withPrompt('Use the Bash tool to run the tests.'),
    good: withPrompt('Use the Bash tool to run the tests.', 'tools: Read, Bash'),
  },
  checkAgent(context) {
    const { prose } = context;
    const reported = new Set<string>();
    for (const { 0: text, 1: marks, 2: word = '', 3: follower, index } of prose.matches(INSTRUCTION)) {
      const tool = currentName(word);
      const namesTool =
        TOOLS.has(tool) &&
        (follower === ' tool' || /[a-z][A-Z]/.test(word) || (word === tool && Boolean(marks || follower)));
      if (!namesTool || reported.has(tool) || context.tools.isRefused) continue;
      const { granted, decisions } = context.tools;
      const outcome = decisions.find((decision) => decision.tool === tool)?.outcome;
      const searchesWithBash = (tool === 'Grep' || tool === 'Glob') && granted.includes('Bash');
      if (granted.includes(tool) || outcome === 'conditional' || searchesWithBash || isAlsoMainAgent(context)) continue;
      const lineSoFar = prose.text.slice(Math.max(index - 200, lineStartAt(prose.text, index)), index);
      if (NEGATION.test(lineSoFar.split(/[.;] /).at(-1) as string) || prose.markupAt(index) !== 'text') continue;
      reported.add(tool);
      context.report({
        at: rangeAt(index + text.lastIndexOf(word), word.length),
        message: `The prompt says to use ${code(word)}, which the agent does not get. ${outcome ? 'Reword the prompt' : 'Add it to `tools`, or reword the prompt'}.`,
      });
    }
  },
};
