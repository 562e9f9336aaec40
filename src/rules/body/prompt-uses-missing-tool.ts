import { TOOL_INSTRUCTIONS } from '../../parse/outline.js';
import type { Prose } from '../../parse/prose.js';
import { currentName, TOOLS } from '../../spec/tools.js';
import { rangeAt } from '../../text/range.js';
import { code } from '../../text/words.js';
import type { AgentContext } from '../context.js';
import type { Rule } from '../rule.js';
import { withPrompt } from '../support/examples.js';
import { isAlsoMainAgent } from '../support/tool-names.js';

function lacks(context: AgentContext, tool: string): boolean {
  const { options } = context.definition;
  if (options.inheritsTools && options.disallowedTools.length === 0) return tool === 'AskUserQuestion';
  const { granted, isRefused } = context.tools;
  const searchesWithBash = (tool === 'Grep' || tool === 'Glob') && granted.includes('Bash');
  return !isRefused && !granted.includes(tool) && !searchesWithBash;
}

const NEGATION = /\b(?:not|never|no|cannot|avoid|without|unavailable)\b|n['’]t\b/i;
const OF_SOMEONE_ELSE = /\b(?:assistant|claude|caller|orchestrator)\b/i;

function isInstructionFor(tool: string, prose: Prose, match: RegExpExecArray): boolean {
  const { 1: use, 2: marks, 3: word = '', 4: follower, index } = match;
  const namesTool = follower === ' tool' || /[a-z][A-Z]/.test(word) || (use && tool !== 'Agent' && (marks || follower));
  if (!namesTool || currentName(word) !== tool) return false;
  const sentenceSoFar = prose.text
    .slice(Math.max(0, index - 200), index)
    .split(/[.;] |\n/)
    .at(-1) as string;
  // The name itself may be in backticks, so it is the verb that must be prose.
  const verbEnd = index - (marks as string).length - 2;
  return !NEGATION.test(sentenceSoFar) && !OF_SOMEONE_ELSE.test(sentenceSoFar) && prose.is('text', verbEnd);
}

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
  when: ['instruction'],
  checkAgent(context) {
    for (const [tool, search] of TOOL_INSTRUCTIONS) {
      if (!context.outline.found.includes(search) || !lacks(context, tool) || isAlsoMainAgent(context)) continue;
      const { prose } = context;
      const instruction = prose.matches(search).find((match) => isInstructionFor(tool, prose, match));
      if (!instruction) continue;
      const word = instruction[3] as string;
      const isBarred =
        context.tools.decisions.some((decision) => decision.tool === tool) || TOOLS.get(tool)?.reach === 'main';
      context.report({
        at: rangeAt(instruction.index, word.length),
        message: `The prompt says to use ${code(word)}, which the agent does not get. ${isBarred ? 'Reword the prompt' : 'Add it to `tools`, or reword the prompt'}.`,
      });
    }
  },
};
