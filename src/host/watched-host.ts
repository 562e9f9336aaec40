import fs from 'node:fs';
import path from 'node:path';
import type { Host } from './host.ts';
import { child, isInside } from './paths.ts';

/** There one watch covers a tree cheaply, and on Windows a watch on each folder would stop its parents being renamed. */
const WATCHES_TREES = process.platform === 'darwin' || process.platform === 'win32';
/** Nothing to watch yet; the folder above tells when there is. */
const ABSENT = ['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'EACCES', 'EPERM', 'ERR_INVALID_ARG_VALUE'];
const POLL_MS = 1000;

export interface WatchedHost {
  host: Host;
  close(): void;
}

function linkTarget(file: string): string | undefined {
  try {
    if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return undefined;
    return path.resolve(fs.realpathSync.native(path.dirname(file)), fs.readlinkSync(file));
  } catch {
    return undefined;
  }
}

/**
 * A host that tells when an answer it gave may no longer hold. Each path is watched before it is asked about, so no
 * change can fall between the two. Watches follow folders and not their names, so make a new one after each change.
 */
export function watchedHost(base: Host, onChange: () => void): WatchedHost {
  const watchers = new Map<string, fs.FSWatcher | undefined>();
  const followed = new Set<string>();
  // In lower case, since a file system that ignores case reports a name as it is stored.
  const [asked, listed] = [new Set<string>(), new Set<string>()];
  let poll: NodeJS.Timeout | undefined;

  const watch = (wanted: string) => {
    const recursive = WATCHES_TREES && isInside(wanted, base.cwd);
    const folder = recursive ? base.cwd : wanted;
    if (watchers.has(folder)) return;
    watchers.set(folder, undefined);
    try {
      const watcher = fs.watch(folder, { recursive }, (event, name) => {
        const changed = child(folder, name ?? '').toLowerCase();
        if (!name || asked.has(changed) || (event === 'rename' && listed.has(path.dirname(changed)))) onChange();
      });
      watchers.set(folder, watcher.on('error', onChange));
    } catch (error) {
      // The system has run out of watches, or has none for this disk.
      if (!ABSENT.includes((error as NodeJS.ErrnoException).code ?? '')) poll ??= setInterval(onChange, POLL_MS);
    }
  };

  /** What a path holds depends on every folder above it, and on where any link among them leads. */
  const follow = (file: string, isListed = false) => {
    const parent = path.dirname(file);
    if (!followed.has(file) && parent !== file) {
      followed.add(file);
      asked.add(file.toLowerCase());
      follow(parent);
      watch(parent);
      const target = linkTarget(file);
      if (target) follow(target);
    }
    if (!isListed) return;
    listed.add(file.toLowerCase());
    watch(file);
  };
  // A watch on a tree does not reach through links, so there the real path is followed as well.
  const note = (file: string, isListed?: boolean) => {
    follow(file, isListed);
    if (WATCHES_TREES) follow(base.realPath(file), isListed);
    return file;
  };

  return {
    host: {
      ...base,
      read: (file, byteLimit) => base.read(note(file), byteLimit),
      list: (folder) => base.list(note(folder, true)),
      kindOf: (file) => base.kindOf(note(file)),
      realPath: (file) => base.realPath(note(file)),
    },
    close() {
      clearInterval(poll);
      for (const watcher of watchers.values()) watcher?.close();
    },
  };
}

/** Runs `work` once calls have paused for `pauseMs`. Calls that never pause put it off by `longestMs` at most. */
export function onceSettled(work: () => void, pauseMs: number, longestMs = 2000): () => void {
  let [pause, longest]: (NodeJS.Timeout | undefined)[] = [];
  const run = () => {
    clearTimeout(pause);
    clearTimeout(longest);
    longest = undefined;
    work();
  };
  return () => {
    clearTimeout(pause);
    pause = setTimeout(run, pauseMs);
    longest ??= setTimeout(run, longestMs);
  };
}
