// Notes that were written for an agent, in a folder that it does not load.

import path from 'node:path';
import { entriesOf } from '../../host/host.ts';
import { child } from '../../host/paths.ts';
import { remember } from '../../text/values.ts';
import type { Agent } from '../agent.ts';
import { bareName } from '../context/names.ts';
import type { Session } from '../context/session.ts';
import { folderNameOf, type Memory, memoryHome, resolveMemory } from './memory.ts';

interface Home {
  scope: 'project' | 'local' | 'user';
  folder: string;
  names: Set<string>;
}

export interface UnloadedNotes {
  file: string;
  scope: Home['scope'];
  /** What differs from the folder that it loads: the scope, the name, or the folder that Claude Code started in. */
  cause: 'no-memory' | 'scope' | 'name' | 'start';
}

const homesBySession = new WeakMap<Session, Home[]>();

/** Listed once, so that an agent without notes costs no look at the disk. */
const homesIn = (session: Session): Home[] =>
  remember(homesBySession, session, () => {
    const { host, readsUser } = session.machine;
    const home = (scope: Home['scope'], project?: string): Home[] => {
      const folder = memoryHome(session, scope, project);
      return host.kindOf(folder)
        ? [{ scope, folder, names: new Set(entriesOf(host, folder).map(({ name }) => name)) }]
        : [];
    };
    const inProject = session.projectFolders.flatMap((folder) => [
      ...home('project', folder),
      ...home('local', folder),
    ]);
    return readsUser ? [...inProject, ...home('user')] : inProject;
  });

/** A plugin's agent may have been a project's, and a file's name often outlasts a change of `name`. */
function formerNames({ definition: { id, path: file }, session }: Agent): string[] {
  const names = [bareName(id), path.basename(file, '.md')];
  return names.filter((name) => name !== id && !session.find(name)).map(folderNameOf);
}

function causeOf({ definition, session }: Agent, home: Home, name: string, loaded?: Memory): UnloadedNotes['cause'] {
  if (!loaded) return 'no-memory';
  if (name !== folderNameOf(definition.id)) return 'name';
  return home.folder === memoryHome(session, home.scope) ? 'scope' : 'start';
}

export function unloadedNotesOf(agent: Agent): UnloadedNotes | undefined {
  const { definition, session } = agent;
  const homes = homesIn(session);
  if (homes.length === 0 || definition.skipped) return undefined;
  const loaded = resolveMemory(agent);
  const isSwitchedOff = definition.options.memory !== undefined && !loaded;
  if (isSwitchedOff) return undefined;
  const own = folderNameOf(definition.id);
  for (const home of homes) {
    // Personal notes may be a namesake's, from another project.
    if (home.scope === 'user' && definition.scope !== 'user' && definition.options.memory !== 'user') continue;
    for (const name of loaded ? [own, ...formerNames(agent)] : [own]) {
      const file = child(child(home.folder, name), 'MEMORY.md');
      if (!home.names.has(name) || file === loaded?.file || (home.scope === 'user' && name !== own && loaded?.lines))
        continue;
      if (session.machine.loader.text(file).text.trim() === '') continue;
      return { file, scope: home.scope, cause: causeOf(agent, home, name, loaded) };
    }
  }
  return undefined;
}
