import path from 'node:path';
import { type Host, MISSING, within } from '../../src/host/host.ts';
import { type TreeLeaf, treeHost } from '../../src/host/tree-host.ts';

export type MemoryFile = string | Uint8Array | { symlink: string };

export const MEMORY_ROOT = path.resolve('/machine');

/** A machine that holds only `files`. The working directory is its `project/` and the home folder its `home/`. */
export function memoryHost(files: Record<string, MemoryFile>, env: Host['env'] = {}): Host {
  const leaves = Object.entries({ 'project/.git/HEAD': '', ...files }).map(([file, content]): [string, TreeLeaf] => {
    if (typeof content === 'object' && 'symlink' in content) {
      return [file, { kind: 'link', target: () => (content as { symlink: string }).symlink }];
    }
    const bytes = Buffer.from(content);
    return [file, { kind: 'file', read: (byteLimit) => within(bytes, byteLimit) }];
  });
  const nothing: Host = {
    cwd: path.join(MEMORY_ROOT, 'project'),
    home: path.join(MEMORY_ROOT, 'home'),
    managedFolder: path.join(MEMORY_ROOT, 'managed'),
    env,
    read: () => MISSING,
    list: () => MISSING,
    kindOf: () => undefined,
    realPath: (file) => file,
  };
  return treeHost(nothing, MEMORY_ROOT, leaves);
}
