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

/** Matches absolute paths against globs relative to `folder`. Either slash works, `!` makes an exception, and the last match wins. */
export function matcher(folder: string, globs: readonly string[]): (file: string) => boolean {
  const tests = globs.map((glob) => {
    const isException = glob.startsWith('!');
    const patterns = expand(folder, isException ? glob.slice(1) : glob);
    return { isException, matches: library('match').picomatch(patterns, { dot: true }) };
  });
  if (tests.length === 0) return () => false;
  return (file) => {
    const relative = relativeTo(folder, file);
    return tests.findLast(({ matches }) => matches(relative))?.isException === false;
  };
}
