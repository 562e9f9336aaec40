// The variables that Claude Code fills in as it loads a plugin's agent. In any other agent they stay as written.

import path from 'node:path';
import { isInside, toPosix } from '../../host/paths.ts';
import type { Agent } from '../agent.ts';

const VARIABLE = /\$\{CLAUDE_(PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR)\}/g;

export function expandPrompt({ tree: { plugin }, session }: Agent, prompt: string): string {
  if (!plugin) return prompt;
  return prompt.replace(VARIABLE, (_, name) => {
    if (name === 'PLUGIN_DATA') return toPosix(session.plugins.dataFolderOf(plugin));
    return toPosix(name === 'PLUGIN_ROOT' ? plugin.root : session.cwd);
  });
}

/** What is wrong with a path after `${CLAUDE_PLUGIN_ROOT}/`. An install copies only the plugin's own folder. */
export function faultOfPluginPath({ tree, session }: Agent, relative: string): 'outside' | 'missing' | undefined {
  if (!tree.plugin) return undefined;
  const file = path.resolve(tree.root, relative);
  if (!isInside(file, tree.root)) return 'outside';
  return session.machine.exists(file) ? undefined : 'missing';
}
