import { isRecord, isString } from '../../text/values.ts';
import type { ContextFile } from '../load/loader.ts';
import type { Plugin } from '../load/plugin.ts';

export interface Server {
  /** As configured; a plugin's is `plugin:<plugin>:<server>`. */
  name: string;
  file: string;
  inPlugin?: boolean;
  definition: Record<string, unknown>;
}

/** The form that a server's name takes in tool names. */
export const serverKey = (name: string): string => name.replace(/[^\w-]/g, '_');

export interface McpName {
  server: string;
  /** Undefined for the whole server. */
  tool?: string;
}

export function parseMcpName(name: string): McpName | undefined {
  if (!name.startsWith('mcp__')) return undefined;
  const rest = name.slice('mcp__'.length);
  const split = rest.indexOf('__');
  if (split < 0) return { server: rest };
  const tool = rest.slice(split + 2);
  return { server: rest.slice(0, split), tool: tool === '*' ? undefined : tool };
}

/** Whether an entry such as `mcp__db` or `mcp__*` covers an MCP tool, or a whole server. */
export function coversMcp(entry: string, tool: string): boolean {
  const covering = parseMcpName(entry);
  const covered = covering && parseMcpName(tool);
  if (!covering || !covered) return false;
  if (covering.server !== '*' && covering.server !== covered.server) return false;
  return covering.tool === undefined || covering.tool === covered.tool;
}

export const wholeServer = (key: string): string => `mcp__${key}__*`;

export function serversIn(map: unknown, file: string, prefix = ''): Server[] {
  return Object.entries(isRecord(map) ? map : {}).flatMap(([name, definition]) =>
    isRecord(definition) && (isString(definition.command) || isString(definition.url))
      ? { name: prefix + name, file, definition }
      : [],
  );
}

export const serversInFile = (file: ContextFile): Server[] =>
  serversIn(file.value?.mcpServers, file.document.source.path);

export const pluginServers = (plugin: Plugin): Server[] =>
  plugin
    .maps('mcpServers')
    .flatMap(({ document, value }) => serversIn(value, document.source.path, `plugin:${plugin.name}:`))
    .map((server) => ({ ...server, inPlugin: true }));

/** What a server starts or connects to. Claude Code drops a plugin's server when another has the same. */
export function targetOf({ definition: { command, args = [], url } }: Server, plugin?: Plugin): string {
  const target = JSON.stringify(isString(command) ? [command, args] : url);
  return plugin && target.includes('CLAUDE_PLUGIN_') ? `${plugin.root}\0${target}` : target;
}
