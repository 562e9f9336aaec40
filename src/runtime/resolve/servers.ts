import { SUPPLIED_SERVER } from '../../spec/tools.ts';
import type { Agent } from '../agent.ts';
import type { AbsentPlugin } from '../context/plugins.ts';
import type { ServerBar } from '../context/server-policy.ts';
import { serverKey } from '../context/servers.ts';
import type { ServerEntry } from '../load/options.ts';
import { applies, type Call, isDistrusted, type Run } from './call.ts';

export interface ServerDecision {
  entry: ServerEntry;
  key: string;
  status: 'connected' | 'unseen' | 'unknown' | 'untrusted' | 'teammate' | 'blocked';
  bar?: ServerBar;
}

/** The enabled plugin, out of sight, that a server's key starts with. */
export const unseenPluginOf = ({ session }: Agent, key: string): AbsentPlugin | undefined =>
  key.startsWith('plugin_')
    ? session.plugins.unseen().find((it) => key.startsWith(serverKey(`plugin:${it.switch.name}:`)))
    : undefined;

/** Whether a server that nothing readable configures may exist all the same. */
export function mayExistUnseen(agent: Agent, key: string): boolean {
  const { session } = agent;
  const { machine } = session;
  if (SUPPLIED_SERVER.test(key) || machine.known.mcpServers.some((name) => serverKey(name) === key)) return true;
  if (!key.startsWith('plugin_')) return false;
  return (
    unseenPluginOf(agent, key) !== undefined ||
    session.plugins.nearby().some((plugin) => machine.serversOf(plugin).some(({ name }) => serverKey(name) === key))
  );
}

/** Why a server that is configured does not connect. */
export const barOnConfigured = ({ session, tree }: Agent, key: string): ServerBar | undefined =>
  session.mcp.barOnConfigured(key, tree.plugin);

function barOnInline({ session, definition: { path, scope } }: Agent, { name, inline = {} }: ServerEntry) {
  return session.mcp.barOn({ name, file: path, definition: inline }, scope === 'managed' ? 'trusted' : 'own');
}

/** What becomes of each entry of `mcpServers`. */
export function resolveServers(agent: Agent, call: Call, run: Run): ServerDecision[] {
  return agent.definition.options.mcpServers.map((entry) => {
    const key = serverKey(entry.name);
    const decide = (status: ServerDecision['status']) => ({ entry, key, status });
    if (!applies('mcpServers', run)) return decide('teammate');
    // A plugin's server cannot be named here, in any spelling.
    if (!entry.inline && entry.name.startsWith('plugin:')) return decide('unknown');
    if (!entry.inline && agent.session.servers(agent.tree.plugin).get(key)?.name === entry.name)
      return decide('connected');
    const bar = entry.inline ? barOnInline(agent, entry) : barOnConfigured(agent, key);
    if (bar) return { ...decide('blocked'), bar };
    if (entry.inline) return decide(isDistrusted(agent, call) ? 'untrusted' : 'connected');
    return decide(!key.startsWith('plugin_') && mayExistUnseen(agent, key) ? 'unseen' : 'unknown');
  });
}
