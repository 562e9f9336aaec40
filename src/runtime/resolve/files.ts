// Whether the files that an agent refers to exist.

import path from 'node:path';
import { resolveFrom } from '../../host/paths.ts';
import type { Agent } from '../agent.ts';
import { type ScriptOutcome, scriptOutcomes } from './hook-scripts.ts';

/** The folders that a relative path in this agent may be meant from. */
function projectBases({ tree, session }: Agent): string[] {
  const own = tree.plugin || tree.isLoose ? tree.root : path.dirname(path.dirname(tree.root));
  return [own, session.cwd, ...session.projectFolders];
}

const existsFrom = ({ session }: Agent, bases: string[], relative: string): boolean =>
  [...new Set(bases)].some((base) => session.machine.exists(resolveFrom(base, relative)));

/** Personal and managed agents run in projects that are out of sight. */
const runsElsewhere = ({ definition }: Agent): boolean => definition.scope === 'user' || definition.scope === 'managed';

/** What stands in the way of the scripts that the hooks in its header start. */
export function headerScripts(agent: Agent): ScriptOutcome[] {
  const bases = runsElsewhere(agent) || agent.tree.isLoose ? [] : projectBases(agent);
  return scriptOutcomes(agent.definition.options.hooks, { session: agent.session, bases });
}

/** Undefined when there is no telling. */
export function promptTargetExists(agent: Agent, target: string): boolean | undefined {
  if (target.startsWith('~') || path.isAbsolute(target)) return undefined;
  if (existsFrom(agent, [path.dirname(agent.definition.path), ...projectBases(agent)], target)) return true;
  return runsElsewhere(agent) ? undefined : false;
}
