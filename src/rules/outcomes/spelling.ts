// How an entry of either list of tools is written, apart from what becomes of it.
import { parseMcpName } from '../../runtime/context/servers.ts';
import type { ToolEntry } from '../../runtime/load/tool-list.ts';
import type { AgentContext } from '../context.ts';
import { isMcpLike } from '../support/tool-names.ts';
import type { Emit } from './emit.ts';

export type ToolList = 'tools' | 'disallowedTools';

export type McpFault = { kind: 'separator' | 'every-server' | 'wildcard' } | { kind: 'characters'; meant: string };

export interface SpellingOutcomes {
  oldToolName: ToolEntry;
  malformedMcpEntry: { entry: ToolEntry; list: ToolList; fault: McpFault };
}

function mcpFaultOf(name: string, list: ToolList): McpFault | undefined {
  const mcp = parseMcpName(name);
  if (!mcp) return { kind: 'separator' };
  if (mcp.server === '*' && mcp.tool === undefined) return list === 'tools' ? { kind: 'every-server' } : undefined;
  if (mcp.server.includes('*') || mcp.tool?.includes('*') || mcp.tool === '') return { kind: 'wildcard' };
  const meant = name.replace(/[^\w*-]/g, '_');
  return meant === name ? undefined : { kind: 'characters', meant };
}

export function classifySpelling(
  { known }: AgentContext,
  entry: ToolEntry,
  list: ToolList,
  emit: Emit<SpellingOutcomes>,
): void {
  const { name } = entry;
  if (name !== entry.typedName) emit('oldToolName', entry);
  const fault = isMcpLike(name) && !known.tools.includes(name) && mcpFaultOf(name, list);
  if (fault) emit('malformedMcpEntry', { entry, list, fault });
}

/** Whether an entry's parentheses set out to narrow the tool. */
export const narrows = ({ specifier }: ToolEntry): boolean => Boolean(specifier) && specifier !== '*';
