import { accessSync, constants, lstatSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { remember } from '../text/values.ts';

export const READ_ONLY = 'it is read-only';

function mayWrite(entry: string): boolean {
  try {
    accessSync(entry, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Replacing a file asks only its folder's leave, and root needs none, so the file's own is asked for too.
 * For the user's own files that takes one system call each.
 */
export function readOnlyTest(): (file: string) => boolean {
  const openFolders = new Map<string, boolean>();
  const isReadOnly = (file: string): boolean => {
    const stats = lstatSync(file);
    if (stats.isSymbolicLink()) return isReadOnly(realpathSync.native(file));
    const isOpen =
      stats.uid === process.getuid?.() ? (stats.mode & 0o200) !== 0 : (stats.mode & 0o222) !== 0 && mayWrite(file);
    const folder = path.dirname(file);
    return !isOpen || !remember(openFolders, folder, () => mayWrite(folder));
  };
  return (file) => {
    try {
      return isReadOnly(file);
    } catch {
      return true;
    }
  };
}
