import { failed, type Host } from '../../host/host.ts';
import { child, inPathOrder } from '../../host/paths.ts';
import { LIMITS } from '../../spec/limits.ts';

export interface WalkedFile {
  path: string;
  /** Differs from `path` below or at a link. */
  realPath: string;
}

/** Something that looks like an agent, or may hide some, and that Claude Code never reads. */
export interface Stray {
  path: string;
  cause: 'extension' | 'folder' | 'dangling' | 'special' | 'plugin-link' | 'unlistable' | 'too-many' | 'unlisted';
  /** The folder it belongs in, or the system's reason. */
  detail?: string;
}

export interface WalkOptions {
  /** Claude Code follows links everywhere but inside a plugin. */
  followsLinks: boolean;
  skipsFolder?(name: string): boolean;
}

/** Every file below a folder, each once however many links lead to it, sorted by path. */
export function walk(host: Host, root: string, options: WalkOptions): { files: WalkedFile[]; strays: Stray[] } {
  const files: WalkedFile[] = [];
  const strays: Stray[] = [];
  const seen = new Set<string>();
  const isNew = (realPath: string) => !seen.has(realPath) && seen.add(realPath);
  const folders: WalkedFile[] = [{ path: root, realPath: host.realPath(root) }];
  const links: string[] = [];

  const take = (entry: WalkedFile, kind: string | undefined) => {
    if (kind === 'folder') folders.push(entry);
    else if (kind !== 'file') strays.push({ path: entry.path, cause: kind ? 'special' : 'dangling' });
    else if (isNew(entry.realPath)) files.push(entry);
  };

  const enter = (folder: WalkedFile) => {
    const entries = host.list(folder.path);
    if (failed(entries)) {
      if (entries.failure !== 'missing')
        strays.push({ path: folder.path, cause: 'unlistable', detail: entries.detail });
      return;
    }
    for (const { name, kind } of entries) {
      const path = child(folder.path, name);
      if (kind !== 'file' && options.skipsFolder?.(name)) continue;
      if (kind === 'link') links.push(path);
      else take({ path, realPath: folder.realPath === folder.path ? path : child(folder.realPath, name) }, kind);
    }
  };

  // Links come last, so that a file reached both ways keeps its own path.
  while (folders.length + links.length > 0) {
    if (seen.size > LIMITS.treeEntries) {
      strays.push({ path: root, cause: 'too-many' });
      break;
    }
    const folder = folders.pop();
    if (folder) {
      if (isNew(folder.realPath)) enter(folder);
      continue;
    }
    const path = links.pop() as string;
    if (options.followsLinks) take({ path, realPath: host.realPath(path) }, host.kindOf(path));
    else strays.push({ path, cause: 'plugin-link' });
  }
  return { files: files.sort((a, b) => inPathOrder(a.path, b.path)), strays };
}
