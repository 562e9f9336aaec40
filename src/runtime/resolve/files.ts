// Whether the files that an agent refers to exist.

import path from 'node:path';
import { resolveFrom } from '../../host/paths.js';
import { isString } from '../../text/values.js';
import type { Agent } from '../agent.js';
import type { Hook } from '../load/options.js';

const INTERPRETER = /^(?:(?:ba|z)?sh|node|bun|deno|tsx|python[\d.]*|ruby|perl|pwsh|uv|run|-[\w-]+)$/;
const RUNS_INLINE_CODE = /^-[cemp]$/;
const PROJECT_DIR = /^\$(?:CLAUDE_PROJECT_DIR|\{CLAUDE_PROJECT_DIR(?::-[^}]*)?\})\//;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"';&|<>])+/g;

/** The folders that a relative path in this agent may be meant from. */
function projectBases({ tree, session }: Agent): string[] {
  const own = tree.plugin || tree.isLoose ? tree.root : path.dirname(path.dirname(tree.root));
  return [own, session.cwd, ...session.projectFolders];
}

const existsFrom = ({ session }: Agent, bases: string[], relative: string): boolean =>
  [...new Set(bases)].some((base) => session.machine.exists(resolveFrom(base, relative)));

/** Personal and managed agents run in projects that are out of sight. */
const runsElsewhere = ({ definition }: Agent): boolean => definition.scope === 'user' || definition.scope === 'managed';

/** The project script that a command hook starts, if there is no such file. */
export function missingScriptOf(agent: Agent, { definition: { type, command, args } }: Hook): string | undefined {
  if (type !== 'command' || !isString(command) || runsElsewhere(agent) || agent.tree.isLoose) return undefined;
  const words: string[] = Array.isArray(args)
    ? [command, ...args]
    : (command.match(WORD) ?? []).map((word) => word.replace(/["']/g, ''));
  const at = words.findIndex((word) => !INTERPRETER.test(word) && !/^\w+=/.test(word));
  const script = words[at]?.replace(PROJECT_DIR, './');
  if (!script || words.slice(0, at).some((word) => RUNS_INLINE_CODE.test(word))) return undefined;
  const isProjectPath =
    /^(?![~/])[^$*`:\\(]*$/.test(script) && (script.includes('/') || (at > 0 && /\.\w+$/.test(script)));
  return isProjectPath && !script.includes('node_modules/') && !existsFrom(agent, projectBases(agent), script)
    ? script
    : undefined;
}

/** Undefined when there is no telling. */
export function promptTargetExists(agent: Agent, target: string): boolean | undefined {
  if (target.startsWith('~') || path.isAbsolute(target)) return undefined;
  if (existsFrom(agent, [path.dirname(agent.definition.path), ...projectBases(agent)], target)) return true;
  return runsElsewhere(agent) ? undefined : false;
}
