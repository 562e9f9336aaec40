import { isNegated, sentenceBefore } from '../../parse/english/sentence.ts';
import { TOOL_INSTRUCTIONS } from '../../parse/outline.ts';
import type { Prose } from '../../parse/prose.ts';
import type { Search } from '../../parse/search.ts';
import { isAlsoMainAgent } from '../../runtime/resolve/main-agent.ts';
import type { ToolResolution } from '../../runtime/resolve/tools.ts';
import { currentName } from '../../spec/tools.ts';
import type { Range } from '../../text/range.ts';
import { rangeAt } from '../../text/range.ts';
import { remember } from '../../text/values.ts';
import type { AgentContext } from '../context.ts';
import type { Emit } from './emit.ts';

export interface InstructionOutcomes {
  /** The first instruction to use a tool that the agent does not get. `word` is its name as written. */
  lackedTool: { tool: string; word: string; at: Range };
}

interface Lacked {
  tool: string;
  search: Search;
}

const known = new WeakMap<ToolResolution, Lacked[]>();

/** The tools that prompts ask for and that it lacks. Agents that say the same about their tools share a resolution. */
function lackedBy({ tools, definition: { options } }: AgentContext): Lacked[] {
  const lacks = (tool: string) => {
    if (options.inheritsTools && options.disallowedTools.length === 0) return tool === 'AskUserQuestion';
    const searchesWithBash = (tool === 'Grep' || tool === 'Glob') && tools.granted.includes('Bash');
    return !tools.isRefused && !tools.granted.includes(tool) && !searchesWithBash;
  };
  return remember(known, tools, () =>
    [...TOOL_INSTRUCTIONS].flatMap(([tool, search]) => (lacks(tool) ? { tool, search } : [])),
  );
}

const OF_SOMEONE_ELSE = /\b(?:assistant|claude|caller|orchestrator)\b/i;

function isInstructionFor(tool: string, prose: Prose, match: RegExpExecArray): boolean {
  const { 1: use, 2: marks, 3: word = '', 4: follower, index } = match;
  const namesTool = follower === ' tool' || /[a-z][A-Z]/.test(word) || (use && tool !== 'Agent' && (marks || follower));
  if (!namesTool || currentName(word) !== tool) return false;
  const sentenceSoFar = sentenceBefore(prose.text, index);
  // The name itself may be in backticks, so it is the verb that must be prose.
  const verbEnd = index - (marks as string).length - 2;
  return !isNegated(sentenceSoFar) && !OF_SOMEONE_ELSE.test(sentenceSoFar) && prose.isSaid(verbEnd);
}

export function classifyInstructions(context: AgentContext, emit: Emit<InstructionOutcomes>): void {
  for (const { tool, search } of lackedBy(context)) {
    if (!context.outline.has(search) || isAlsoMainAgent(context.agent)) continue;
    const { prose } = context;
    const instruction = prose.matches(search).find((match) => isInstructionFor(tool, prose, match));
    if (!instruction) continue;
    const word = instruction[3] as string;
    emit('lackedTool', { tool, word, at: rangeAt(instruction.index, word.length) });
  }
}
