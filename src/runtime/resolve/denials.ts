import { fitsWildcard } from '../../text/wildcard.js';
import { parseMcpName } from '../context/servers.js';
import type { PermissionRule, Settings } from '../context/settings.js';
import type { AgentOptions } from '../load/options.js';
import { isWildcard, type ToolEntry } from '../load/tool-list.js';

/** Whether an entry such as `mcp__db` or `mcp__*` covers an MCP tool, or a whole server. */
export function coversMcp(entry: string, tool: string): boolean {
  const covering = parseMcpName(entry);
  const covered = covering && parseMcpName(tool);
  if (!covering || !covered) return false;
  if (covering.server !== '*' && covering.server !== covered.server) return false;
  return covering.tool === undefined || covering.tool === covered.tool;
}

/** One `*` among the entries voids them all. */
export const effectiveDenials = ({ disallowedTools }: AgentOptions): ToolEntry[] =>
  disallowedTools.some(isWildcard) ? [] : disallowedTools;

/** A specifier makes no difference here: `Bash(rm:*)` removes Bash. */
export const denialInFile = (denials: ToolEntry[], tool: string): ToolEntry | undefined =>
  denials.find(({ name }) => name === tool || coversMcp(name, tool));

/** Unlike `disallowedTools`, a settings rule takes wildcards, and removes a tool only when it has no specifier. */
export const denialInSettings = ({ denials }: Settings, tool: string): PermissionRule | undefined =>
  denials.find(
    ({ name, specifier }) => (!specifier || specifier === '*') && (fitsWildcard(name, tool) || coversMcp(name, tool)),
  );

export const denialOfAgent = (settings: Settings, id: string): PermissionRule | undefined =>
  settings.denials.find(({ name, specifier }) => name === 'Agent' && specifier === id);
