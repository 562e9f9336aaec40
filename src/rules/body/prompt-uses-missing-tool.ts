import { cluesOf } from '../../parse/prose.js';
import { inheritsTools } from '../../runtime/load/options.js';
import { currentName, TOOLS } from '../../spec/tools.js';
import { lineStartAt, rangeAt } from '../../text/range.js';
import { code } from '../../text/words.js';
import type { AgentContext } from '../context.js';
import type { Rule } from '../rule.js';
import { withPrompt } from '../support/examples.js';
import { isAlsoMainAgent } from '../support/tool-names.js';

const INSTRUCTION =
  /\b(?:([Uu]se )(?:the )?|(?:[Cc]all|[Ii]nvoke|[Uu]sing|with|via) the )([`*]*)([A-Z][A-Za-z]+)[`*]*( tool| to | for )?/dg;
/** The tools that prompts ask for. */
const ASKED_FOR = [
  'Agent',
  'AskUserQuestion',
  'Bash',
  'Edit',
  'Glob',
  'Grep',
  'NotebookEdit',
  'Read',
  'Skill',
  'WebFetch',
  'WebSearch',
  'Write',
];
const CLUES = new Map(
  ASKED_FOR.map((tool) => [tool, cluesOf(...(tool === 'Agent' ? ['Agent tool', 'Task tool'] : [tool]))]),
);

function lackedTools(context: AgentContext): string[] {
  const { options } = context.definition;
  if (inheritsTools(options) && options.disallowedTools.length === 0) return ['AskUserQuestion'];
  const { granted, isRefused } = context.tools;
  const searchesWithBash = granted.includes('Bash');
  return isRefused
    ? []
    : [...CLUES.keys()].filter(
        (tool) => !granted.includes(tool) && !(searchesWithBash && (tool === 'Grep' || tool === 'Glob')),
      );
}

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
    const lacked = lackedTools(context);
    const instructions = prose.matches(
      INSTRUCTION,
      lacked.flatMap((tool) => CLUES.get(tool) ?? []),
    );
    const reported = new Set<string>();
    for (const { 1: use, 2: marks, 3: word = '', 4: follower, index, indices } of instructions) {
      const tool = currentName(word);
      const namesTool =
        follower === ' tool' || /[a-z][A-Z]/.test(word) || (use && tool !== 'Agent' && (marks || follower));
      if (!namesTool || !lacked.includes(tool) || reported.has(tool) || isAlsoMainAgent(context)) continue;
      const lineSoFar = prose.text.slice(Math.max(index - 200, lineStartAt(prose.text, index)), index);
      if (NEGATION.test(lineSoFar.split(/[.;] /).at(-1) as string) || !prose.is('text', index)) continue;
      reported.add(tool);
      const isBarred =
        context.tools.decisions.some((decision) => decision.tool === tool) || TOOLS.get(tool)?.reach === 'main';
      context.report({
        at: rangeAt(indices?.[3]?.[0] as number, word.length),
        message: `The prompt says to use ${code(word)}, which the agent does not get. ${isBarred ? 'Reword the prompt' : 'Add it to `tools`, or reword the prompt'}.`,
      });
    }
  },
};
