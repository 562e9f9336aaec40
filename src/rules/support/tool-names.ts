import type { Agent } from '../../runtime/agent.ts';
import { serverKey } from '../../runtime/context/servers.ts';
import { RENAMED_TOOLS, RETIRED_TOOLS, TOOL_NAMES } from '../../spec/tools.ts';
import { closest, fold, speller } from '../../text/suggest.ts';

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

export const isMcpLike = (name: string): boolean => /^mcp[_:./-]/i.test(name);

/** The configured server that an unknown one is a slip for, or the name that it has inside the agent's plugin. */
export function meantServer({ session, tree: { plugin } }: Agent, key: string): string | undefined {
  const servers = session.servers(plugin);
  const keys = [...servers.keys()];
  const inAnyPlugin = keys.find((it) => servers.get(it)?.inPlugin && it.endsWith(`_${key}`));
  const inOwnPlugin = plugin && serverKey(`plugin:${plugin.name}:${key}`);
  return inOwnPlugin && keys.includes(inOwnPlugin) ? inOwnPlugin : (inAnyPlugin ?? closest(key, keys));
}
