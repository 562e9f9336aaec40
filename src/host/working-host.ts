import path from 'node:path';
import { Git } from './git.ts';
import type { Host } from './host.ts';
import { type IndexEntry, indexEntries, indexLeaves } from './staged-host.ts';
import { type TreeLeaf, treeHost } from './tree-host.ts';

const UNTRACKED = '??';

/**
 * The working tree, and the files in which it differs from a commit. What a sparse checkout leaves out has not been
 * removed, so it is read from the index.
 */
export function workingHost(base: Host, commit: string): { host: Host; changed: Set<string> } {
  const git = Git.at(base);
  const absolute = (file: string) => path.join(git.folder, file);
  // Unlike `git diff`, these two never write to the index.
  const statuses = git.records('status', '--porcelain', '-z', '--untracked-files=all', '--no-renames');
  const committed = git.records('diff-index', '--cached', '--name-only', '-z', '--no-renames', commit);
  const changed = new Set([...statuses.map((record) => record.slice(3)), ...committed].map(absolute));
  if (!git.records('ls-files', '-z', '-t').some((record) => record.startsWith('S'))) return { host: base, changed };

  const isOnDisk = ({ tag, file }: IndexEntry) =>
    tag.toUpperCase() !== 'S' || base.kindOf(absolute(file)) !== undefined;
  const isDeleted = (entry: IndexEntry) =>
    changed.has(absolute(entry.file)) && isOnDisk(entry) && !base.kindOf(absolute(entry.file));
  const untracked = statuses.filter((record) => record.startsWith(UNTRACKED)).map((record) => record.slice(3));
  const fromDisk = [...git.unversioned(), ...untracked].map((file): [string, TreeLeaf] => [file, { kind: 'base' }]);
  const tracked = indexLeaves(
    git,
    indexEntries(git).filter((entry) => !isDeleted(entry)),
    isOnDisk,
  );
  return { host: treeHost(base, git.folder, [...tracked, ...fromDisk]), changed };
}
