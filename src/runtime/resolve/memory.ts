import path from 'node:path';
import { MEMORY_BYTES_LOADED, MEMORY_LINES_LOADED } from '../../spec/release.ts';
import type { Agent } from '../agent.ts';
import type { Session } from '../context/session.ts';

export interface Memory {
  folder: string;
  file: string;
  /** The part of MEMORY.md that goes into the prompt. */
  loaded: string;
  lines: number;
  bytes: number;
  isCut: boolean;
  /** It is outside the repository, so it was not read. */
  leadsOut: boolean;
}

export function usesMemory({ definition, session }: Agent): boolean {
  if (!definition.options.memory) return false;
  const settings = session.settings();
  return !settings.isOn('CLAUDE_CODE_DISABLE_AUTO_MEMORY') && settings.get('autoMemoryEnabled')?.value !== false;
}

export const folderNameOf = (id: string): string => id.replace(/[^\w-]/g, '-');

/** The folder that holds every agent's memory of one scope, in a session that starts in `cwd`. */
export function memoryHome(session: Session, scope: string | undefined, cwd = session.cwd): string {
  const base = scope === 'user' ? session.machine.userFolder : path.join(cwd, '.claude');
  return path.join(base, scope === 'local' ? 'agent-memory-local' : 'agent-memory');
}

/** Where an agent that has `memory` keeps it. */
export const memoryFolderOf = ({ definition, session }: Agent, cwd = session.cwd, id = definition.id): string =>
  path.join(memoryHome(session, definition.options.memory, cwd), folderNameOf(id));

export function resolveMemory(agent: Agent): Memory | undefined {
  if (!usesMemory(agent)) return undefined;
  const { definition, session } = agent;
  const { loader, readsUser } = session.machine;
  const { memory } = definition.options;
  const folder = memoryFolderOf(agent);
  const file = path.join(folder, 'MEMORY.md');
  const content =
    (memory === 'user' && !readsUser) || !session.machine.exists(path.dirname(folder))
      ? { text: '', leadsOut: false }
      : loader.text(file);
  const text = content.text.trim();
  const lines = text === '' ? [] : text.split('\n');
  const loaded = Buffer.from(lines.slice(0, MEMORY_LINES_LOADED).join('\n')).toString('utf8', 0, MEMORY_BYTES_LOADED);
  return {
    folder,
    file,
    loaded,
    lines: lines.length,
    bytes: Buffer.byteLength(text),
    isCut: loaded !== text,
    leadsOut: content.leadsOut,
  };
}
