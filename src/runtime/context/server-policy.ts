// Which MCP servers settings let connect. Source: observed, and the managed MCP docs.
import { isDeepStrictEqual } from 'node:util';
import { asList, isRecord, isString } from '../../text/values.ts';
import { fitsWildcard } from '../../text/wildcard.ts';
import type { ContextFile } from '../load/loader.ts';
import type { Server } from './servers.ts';
import { isManaged, type Setting, type Settings } from './settings.ts';

export type ServerBar = { kind: 'exclusive'; file: ContextFile } | { kind: 'setting'; setting: Setting };

type Named = Pick<Server, 'name' | 'definition'>;

const entriesOf = ({ value }: Setting) => asList(value).filter(isRecord);

function matches({ serverName, serverCommand, serverUrl }: Record<string, unknown>, server: Named): boolean {
  const { command, args = [], url } = server.definition;
  if (isString(serverUrl)) return isString(url) && fitsWildcard(serverUrl, url);
  return serverCommand ? isDeepStrictEqual(serverCommand, [command, ...asList(args)]) : serverName === server.name;
}

/** Once a list pins commands, or addresses, a name no longer admits a server of that kind. */
function isAllowedBy(lists: Setting[], server: Named): boolean {
  const entries = lists.flatMap(entriesOf);
  const pinned = entries.filter((entry) => (server.definition.command ? 'serverCommand' : 'serverUrl') in entry);
  return (pinned.length > 0 ? pinned : entries).some((entry) => matches(entry, server));
}

function listThatBars(settings: Settings, server: Named): Setting | undefined {
  const denial = settings.all('deniedMcpServers').find((it) => entriesOf(it).some((entry) => matches(entry, server)));
  const isManagedOnly = settings.managedSwitch('allowManagedMcpServersOnly');
  const lists = settings.all('allowedMcpServers').filter((it) => !isManagedOnly || isManaged(it));
  return denial ?? (isAllowedBy(lists, server) ? undefined : lists[0]);
}

/** `trusted` servers outlast `strictPluginOnlyCustomization`; only `managed` ones outlast a managed-mcp.json. */
export type ServerOrigin = 'managed' | 'trusted' | 'own';

export function barOnServer(
  settings: Settings,
  managedFile: ContextFile | undefined,
  server: Named,
  origin: ServerOrigin,
): ServerBar | undefined {
  if (managedFile && origin !== 'managed') return { kind: 'exclusive', file: managedFile };
  const setting = (origin === 'own' ? settings.pluginOnly('mcp') : undefined) ?? listThatBars(settings, server);
  return setting && { kind: 'setting', setting };
}
