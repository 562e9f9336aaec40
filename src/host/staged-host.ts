import path from 'node:path';
import { UsageError } from '../text/usage-error.ts';
import { groupBy, remember } from '../text/values.ts';
import { Git } from './git.ts';
import { type Blob, Blobs, EXECUTABLE_MODE, folderOf, SYMLINK_MODE } from './git-blobs.ts';
import type { Host } from './host.ts';
import { type TreeLeaf, treeHost } from './tree-host.ts';

const SUBMODULE_MODE = '160000';
/** What `ls-files -v` gives a file that git compares with the disk; it does not for sparse or assume-unchanged ones. */
const COMPARED = 'H';

/** Paths are absolute. An added file has no `from`, and a deleted one no `to`. */
export interface StagedChange {
  from?: string;
  to?: string;
}

export interface IndexEntry {
  tag: string;
  mode: string;
  id: string;
  file: string;
}

export function indexEntries(git: Git): IndexEntry[] {
  return git.records('ls-files', '-z', '--stage', '-v').map((record) => {
    const tab = record.indexOf('\t');
    const [tag = '', mode = '', id = '', stage] = record.slice(0, tab).split(' ');
    const file = record.slice(tab + 1);
    if (stage !== '0') throw new UsageError(`${file} has a merge conflict. Resolve it and stage the result first.`);
    return { tag, mode, id, file };
  });
}

/** The records of `git diff --name-status`: a letter, then one path, or two for a rename. */
function statuses(git: Git, ...args: string[]): { status: string; file: string; newName?: string }[] {
  const records = git.records(...args, '-z', '--name-status', '--ignore-submodules').reverse();
  const found = [];
  while (records.length > 0) {
    const [[status = ''] = '', file = ''] = [records.pop(), records.pop()];
    found.push({ status, file, newName: status === 'R' ? records.pop() : undefined });
  }
  return found;
}

/** The index holds no sizes, so they are asked for when a file is first read, a folder at a time. */
function sized(git: Git, entries: IndexEntry[]): Map<string, Blob> {
  const ids = entries.map(({ id }) => `${id}\n`).join('');
  const sizes = git.output(['cat-file', '--batch-check=%(objectsize)'], ids).toString().split('\n');
  return new Map(entries.map(({ id, file }, index) => [file, { id, file, size: Number(sizes[index]) || 0 }]));
}

/** The index as a tree. What `isOnDisk` vouches for is read from there. */
export function indexLeaves(
  git: Git,
  entries: IndexEntry[],
  isOnDisk: (entry: IndexEntry) => boolean,
): [string, TreeLeaf][] {
  const inGit = groupBy(
    entries.filter((entry) => !isOnDisk(entry)),
    folderOf,
  );
  const blobs = new Blobs(git);
  blobs.fetch(entries.filter(({ mode }) => mode === SYMLINK_MODE).map((link) => ({ ...link, size: 0 })));
  const folders = new Map<string, Map<string, Blob>>();
  function read(entry: IndexEntry, byteLimit: number) {
    const folder = remember(folders, folderOf(entry), () => sized(git, inGit.get(folderOf(entry)) ?? []));
    return blobs.read(folder.get(entry.file) as Blob, byteLimit, folder.values());
  }
  return entries.map((entry) => {
    if (entry.mode === SYMLINK_MODE) return [entry.file, { kind: 'link', target: () => blobs.target(entry) }];
    return [
      entry.file,
      isOnDisk(entry)
        ? { kind: 'base' }
        : { kind: 'file', isExecutable: entry.mode === EXECUTABLE_MODE, read: (limit) => read(entry, limit) },
    ];
  });
}

function stagedLeaves(git: Git): [string, TreeLeaf][] {
  const unstaged = new Map(statuses(git, 'diff-files').map(({ file, status }) => [file, status]));
  // After `git add --intent-to-add` a file is in the index, yet the commit will not have it.
  const entries = indexEntries(git).filter(({ file }) => unstaged.get(file) !== 'A');
  // The disk is quicker to read than git, and has been through its filters, such as decryption.
  return indexLeaves(
    git,
    entries,
    ({ tag, mode, file }) => mode === SUBMODULE_MODE || (tag === COMPARED && !unstaged.has(file)),
  );
}

/**
 * The host with the repository as the next commit will have it, and what that commit changes.
 * What git ignores, such as settings.local.json, is taken from the disk.
 */
export function stagedHost(base: Host): { host: Host; changes: StagedChange[] } {
  const git = Git.at(base);
  const fromDisk = git.unversioned().map((file): [string, TreeLeaf] => [file, { kind: 'base' }]);
  const host = treeHost(base, git.folder, [...stagedLeaves(git), ...fromDisk]);
  const absolute = (file: string) => path.join(git.folder, file);
  const changes = statuses(git, 'diff', '--cached', '--find-renames').map(({ status, file, newName }) => ({
    from: status === 'A' ? undefined : absolute(file),
    to: status === 'D' ? undefined : absolute(newName ?? file),
  }));
  return { host, changes };
}
