import { decode, entriesOf, failed, type Host } from '../../host/host.js';
import { child } from '../../host/paths.js';
import { alphabetically } from '../../text/words.js';
import { MANIFEST_FOLDER } from '../load/plugin.js';

export interface Found {
  /** Folders that have a `.claude`. */
  projects: string[];
  /** Folders that have a `.claude-plugin`. */
  pluginHomes: string[];
}

export const isForeignFolder = (name: string): boolean => name === 'node_modules' || name === '.git';

/** A worktree's `.git` is a file that points into `worktrees/`; a submodule's points into `modules/`. */
function isWorktree(host: Host, folder: string): boolean {
  const pointer = host.read(child(folder, '.git'), 4096);
  return !failed(pointer) && /[\\/]worktrees[\\/][^\\/]+\s*$/.test(decode(pointer));
}

/** Looks below a folder for places that hold agents. Links to folders are not followed. */
export function scan(host: Host, root: string, skips: (folder: string) => boolean): Found {
  const found: Found = { projects: [], pluginHomes: [] };
  const pending = [root];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    const entries = entriesOf(host, folder);
    const hasGitFile = folder !== root && entries.some(({ name, kind }) => name === '.git' && kind === 'file');
    if (hasGitFile && isWorktree(host, folder)) continue;
    const isConfigFolder = /[\\/]\.claude$/.test(folder);
    for (const { name, kind } of entries) {
      if (kind === 'file' || isForeignFolder(name)) continue;
      const path = child(folder, name);
      if (skips(path) || (isConfigFolder && (name === 'agents' || name === 'worktrees'))) continue;
      if (name === '.claude') found.projects.push(folder);
      if (name === MANIFEST_FOLDER) found.pluginHomes.push(folder);
      else if (kind === 'folder') pending.push(path);
    }
  }
  return { projects: found.projects.sort(alphabetically), pluginHomes: found.pluginHomes.sort(alphabetically) };
}
