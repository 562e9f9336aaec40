import { inheritsTools } from '../../runtime/load/options.js';
import { currentName, TOOLS } from '../../spec/tools.js';
import { lineStartAt, rangeAt } from '../../text/range.js';
import { code } from '../../text/words.js';
import type { Rule } from '../rule.js';
import { withPrompt } from '../support/examples.js';
import { isAlsoMainAgent } from '../support/tool-names.js';

// Each pattern starts with a literal, which the engine can skip ahead to.
const USE_IT = /se (?<=\b[Uu]se )(?:the )?([`*]*)([A-Z][A-Za-z]+)[`*]*( tool| to | for )?/dg;
const WITH_THE_TOOL = / tool\b(?<=\b(?:[Cc]all|[Ii]nvoke|[Uu]sing|with|via) the ([`*]*)([A-Z][A-Za-z]+)[`*]*( tool))/dg;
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
    const { prose, definition } = context;
    // An agent with every tool lacks only those of the main conversation, and this is the one that prompts ask for.
    const hasEveryTool = inheritsTools(definition.options) && definition.options.disallowedTools.length === 0;
    if (hasEveryTool && !prose.text.includes('Question')) return;
    const reported = new Set<string>();
    for (const { 1: marks, 2: word = '', 3: follower, indices } of [
      ...prose.matches(USE_IT),
      ...prose.matches(WITH_THE_TOOL),
    ]) {
      const tool = currentName(word);
      const namesTool =
        TOOLS.has(tool) &&
        (follower === ' tool' || /[a-z][A-Z]/.test(word) || (word === tool && Boolean(marks || follower)));
      if (!namesTool || reported.has(tool) || context.tools.isRefused) continue;
      const { granted, decisions } = context.tools;
      const outcome = decisions.find((decision) => decision.tool === tool)?.outcome;
      const searchesWithBash = (tool === 'Grep' || tool === 'Glob') && granted.includes('Bash');
      if (granted.includes(tool) || outcome === 'conditional' || searchesWithBash || isAlsoMainAgent(context)) continue;
      const start = indices?.[2]?.[0] as number;
      // The space before the name, which may itself be in backticks.
      const index = start - (marks?.length ?? 0) - 1;
      const lineSoFar = prose.text.slice(Math.max(index - 200, lineStartAt(prose.text, index)), index);
      if (NEGATION.test(lineSoFar.split(/[.;] /).at(-1) as string) || !prose.is('text', index)) continue;
      reported.add(tool);
      context.report({
        at: rangeAt(start, word.length),
        message: `The prompt says to use ${code(word)}, which the agent does not get. ${outcome ? 'Reword the prompt' : 'Add it to `tools`, or reword the prompt'}.`,
      });
    }
  },
};
