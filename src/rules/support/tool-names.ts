import type { ToolEntry } from '../../runtime/load/tool-list.js';
import type { ToolDecision } from '../../runtime/resolve/tools.js';
import { RENAMED_TOOLS, RETIRED_TOOLS, TOOL_NAMES, TOOLS } from '../../spec/tools.js';
import { fold, speller } from '../../text/suggest.js';
import type { AgentContext } from '../context.js';

const spell = speller([...TOOL_NAMES, ...RENAMED_TOOLS.keys(), ...RETIRED_TOOLS.keys()]);

function meantTool(word: string): string | undefined {
  const meant = spell(word);
  // `glab` is a program, not a slip for Glob: a word that is both lowercase and misspelt is not ours to correct.
  const isPlausible = meant !== undefined && (fold(word) === fold(meant) || /^[A-Z]/.test(word));
  // `ls` is the shell command more often than the retired tool.
  return isPlausible && word !== 'ls' ? meant : undefined;
}

/** The tools that an unresolvable entry plainly means: `Raed`, `read`, `Read;`, `Read，Grep`. */
export function correctTool(typed: string): string | undefined {
  if (/[*(/]/.test(typed) || typed.startsWith('mcp_')) return undefined;
  const meant = (typed.match(/[\w-]+/g) ?? []).map(meantTool);
  return meant.length > 0 && meant.every(Boolean) && meant.join() !== typed ? meant.join(', ') : undefined;
}

/** Definitions that are also run with `claude --agent` need the tools that subagents never get. */
export const isAlsoMainAgent = ({ definition, agent }: AgentContext): boolean =>
  definition.options.initialPrompt !== undefined || agent.session.settings().text('agent')?.value === definition.id;

export const isMcpLike = (name: string): boolean => /^mcp[_:./-]/i.test(name);

export type ListedTool = ToolDecision & { entry: ToolEntry };

export const listedWith = ({ tools }: AgentContext, outcome: ToolDecision['outcome']): ListedTool[] =>
  tools.decisions.filter(
    (decision): decision is ListedTool => decision.outcome === outcome && decision.entry !== undefined,
  );

const explainsRefusal = ({ tool, outcome, entry }: ToolDecision): boolean =>
  entry !== undefined &&
  (outcome === 'unknown' ? correctTool(entry.typedName) !== undefined : outcome === 'conditional' && !TOOLS.has(tool));

/** Nothing resolves, and no single entry is to blame: then `no-usable-tools` speaks for the whole list. */
export const isRefusedAsAWhole = ({ tools }: AgentContext): boolean =>
  tools.isRefused && !tools.decisions.some(explainsRefusal);

export const droppedFor = (context: AgentContext, outcome: ToolDecision['outcome']): ListedTool[] =>
  context.definition.options.inheritsTools || isRefusedAsAWhole(context) ? [] : listedWith(context, outcome);
