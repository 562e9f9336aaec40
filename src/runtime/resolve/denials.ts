import { coversMcp } from '../context/servers.ts';
import type { AgentOptions } from '../load/options.ts';
import { isWildcard, type ToolEntry } from '../load/tool-list.ts';

/** One `*` among the entries voids them all. */
export const effectiveDenials = ({ disallowedTools }: AgentOptions): ToolEntry[] =>
  disallowedTools.some(isWildcard) ? [] : disallowedTools;

/** A specifier makes no difference here: `Bash(rm:*)` removes Bash. */
export const denialInFile = (denials: ToolEntry[], tool: string): ToolEntry | undefined =>
  denials.find(({ name }) => name === tool || coversMcp(name, tool));
