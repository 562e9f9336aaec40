import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { type EntryKind, type Host, MISSING, type ReadFailure, TOO_LARGE } from './host.ts';
import { readOnlyTest } from './read-only.ts';
import { withRealFolders } from './spelling.ts';

const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};
export const SYSTEM_MANAGED_FOLDER = MANAGED_FOLDERS[process.platform] ?? '/etc/claude-code';

// Opening a FIFO would otherwise wait for a writer.
const READ_WITHOUT_WAITING = constants.O_RDONLY | (constants.O_NONBLOCK ?? 0);

function failure(error: unknown): ReadFailure {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') return MISSING;
  return { failure: 'unreadable', detail: /^\w+: ([^,]+)/.exec(message)?.[1] ?? message };
}

const kindOfEntry = (entry: Stats | Dirent): EntryKind =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other';

function read(file: string, byteLimit: number): Uint8Array | ReadFailure {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, READ_WITHOUT_WAITING);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return { failure: 'unreadable', detail: 'not a regular file' };
    if (stats.size > byteLimit) return TOO_LARGE;
    const bytes = Buffer.allocUnsafe(stats.size);
    const length = readSync(descriptor, bytes, 0, stats.size, 0);
    return length < stats.size ? bytes.subarray(0, length) : bytes;
  } catch (error) {
    return failure(error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function isExecutable(file: string): boolean | undefined {
  try {
    return (statSync(file).mode & 0o111) !== 0;
  } catch {
    return undefined;
  }
}

/** The environment nearly always names the home folder, so `node:os` is not loaded before it is needed. */
const accountHome = (): string => process.getBuiltinModule('node:os').homedir();

export function nodeHost(cwd: string = process.cwd(), env: Host['env'] = process.env): Host {
  return withRealFolders({
    cwd,
    env,
    home: (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || accountHome(),
    managedFolder: env.AGENTLINT_MANAGED_DIR || SYSTEM_MANAGED_FOLDER,
    read,
    list(folder) {
      try {
        return readdirSync(folder, { withFileTypes: true }).map((entry) => ({
          name: entry.name,
          kind: entry.isSymbolicLink() ? 'link' : kindOfEntry(entry),
        }));
      } catch (error) {
        return failure(error);
      }
    },
    kindOf(path) {
      try {
        const stats = statSync(path, { throwIfNoEntry: false });
        return stats && kindOfEntry(stats);
      } catch {
        return undefined;
      }
    },
    isExecutable: process.platform === 'win32' ? undefined : isExecutable,
    isReadOnly: readOnlyTest(),
    realPath(path) {
      try {
        return realpathSync.native(path);
      } catch {
        return path;
      }
    },
  });
}
