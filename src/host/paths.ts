import path from 'node:path';
import { alphabetically } from '../text/words.ts';

export const toPosix = (file: string): string => (path.sep === '/' ? file : file.replaceAll(path.sep, '/'));

/** `path.join` for a folder that is already normal and one name in it; several times as fast. */
export const child = (folder: string, name: string): string =>
  folder.endsWith(path.sep) ? folder + name : folder + path.sep + name;

const PLAIN_NAMES = /^(?:[\w-][\w.-]*\/)*[\w-][\w.-]*$/;

/** `path.resolve` from a folder that is already normal, without going over the whole path when there is no need. */
export const resolveFrom = (folder: string, relative: string): string =>
  PLAIN_NAMES.test(relative) ? child(folder, relative.replaceAll('/', path.sep)) : path.resolve(folder, relative);

export const isInside = (file: string, folder: string): boolean =>
  file === folder || file.startsWith(child(folder, ''));

/** How output names a file: relative, with forward slashes. */
export function relativeTo(folder: string, file: string): string {
  const prefix = child(folder, '');
  if (file.startsWith(prefix)) return toPosix(file.slice(prefix.length));
  return path.isAbsolute(file) ? toPosix(path.relative(folder, file)) || '.' : file;
}

/** The folder and each one above it, nearest first. */
export function ancestorsOf(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

/** `isInside` for any of many folders, at the cost of one path's depth. */
export const isInsideAny = (file: string, folders: ReadonlySet<string>): boolean =>
  folders.size > 0 && ancestorsOf(file).some((ancestor) => folders.has(ancestor));

/** Every folder that holds one of the paths, and the paths themselves. */
export function foldersHolding(files: string[]): Set<string> {
  const found = new Set<string>();
  for (const file of files) for (let at = file; !found.has(at); at = path.dirname(at)) found.add(at);
  return found;
}

/** Orders paths alike on every system. A backslash would sort after digits and capitals, and a drive after `<--agents>`. */
export const inPathOrder: (a: string, b: string) => number =
  path.sep === '/' ? alphabetically : (a, b) => alphabetically(asRooted(a), asRooted(b));

const asRooted = (file: string): string => (path.isAbsolute(file) ? `/${toPosix(file)}` : file);
