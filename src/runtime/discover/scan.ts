import { entriesOf, type Host } from '../../host/host.ts';
import { child, inPathOrder } from '../../host/paths.ts';
import { gitFolderOfWorktree } from '../../host/worktree.ts';
import { remember } from '../../text/values.ts';
import { MANIFEST_FOLDER } from '../load/plugin.ts';

export interface Found {
  root: string;
  /** Folders that have a `.claude`. */
  projects: string[];
  /** Folders that have a `.claude-plugin`. */
  pluginHomes: string[];
  /** The names of the Markdown files in each folder that has any. */
  markdown: Map<string, string[]>;
}

export const isForeignFolder = (name: string): boolean => name === 'node_modules' || name === '.git';

/** Looks below a folder for places that hold agents. Links to folders are not followed. */
export function scan(host: Host, root: string, skips: (folder: string) => boolean): Found {
  const found: Found = { root, projects: [], pluginHomes: [], markdown: new Map() };
  // In another case a name counts only where the file system says so.
  const answersTo = (wanted: string, name: string, folder: string) =>
    name === wanted || (name.toLowerCase() === wanted && host.kindOf(child(folder, wanted)) !== undefined);
  const pending = [root];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    const entries = entriesOf(host, folder);
    const hasGitFile = folder !== root && entries.some(({ name, kind }) => name === '.git' && kind === 'file');
    if (hasGitFile && gitFolderOfWorktree(host, folder)) continue;
    const isConfigFolder = /[\\/]\.claude$/i.test(folder);
    for (const { name, kind } of entries) {
      if (kind === 'file' && name.endsWith('.md')) remember(found.markdown, folder, () => []).push(name);
      if (kind === 'file' || isForeignFolder(name)) continue;
      const path = child(folder, name);
      if (skips(path) || (isConfigFolder && /^(?:agents|worktrees)$/i.test(name))) continue;
      if (answersTo('.claude', name, folder)) found.projects.push(folder);
      if (answersTo(MANIFEST_FOLDER, name, folder)) found.pluginHomes.push(folder);
      else if (kind === 'folder') pending.push(path);
    }
  }
  found.projects.sort(inPathOrder);
  found.pluginHomes.sort(inPathOrder);
  return found;
}
