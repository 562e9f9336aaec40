import path from 'node:path';
import { isInside, relativeTo } from '../host/paths.js';
import { library } from '../lazy/load.js';

/** As in .gitignore: a folder covers what is in it, and a pattern without a slash applies at any depth. */
function expand(folder: string, glob: string): string[] {
  const written =
    path.isAbsolute(glob) && isInside(glob, folder) ? `./${relativeTo(folder, glob)}` : glob.replaceAll('\\', '/');
  const trimmed = written.replace(/\/$/, '');
  const pattern = trimmed.includes('/') ? trimmed.replace(/^\.?\//, '') : `**/${trimmed}`;
  return [pattern, `${pattern}/**`];
}

/** Matches absolute paths against globs relative to `folder`. Either slash works, and `!` makes an exception. */
export function matcher(folder: string, globs: readonly string[]): (file: string) => boolean {
  const wanted = globs.filter((glob) => !glob.startsWith('!')).flatMap((glob) => expand(folder, glob));
  if (wanted.length === 0) return () => false;
  const ignore = globs.filter((glob) => glob.startsWith('!')).flatMap((glob) => expand(folder, glob.slice(1)));
  const matches = library('match').picomatch(wanted, { dot: true, ignore });
  return (file) => matches(relativeTo(folder, file));
}
