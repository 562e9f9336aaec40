import path from 'node:path';
import { entriesOf, type Host } from '../../host/host.ts';
import { toPosix } from '../../host/paths.ts';
import { ignoresCase, resolvePath } from '../../host/spelling.ts';
import { library } from '../../lazy/load.ts';
import { UsageError } from '../../text/usage-error.ts';
import { groupBy } from '../../text/values.ts';

export interface NamedPath {
  /** As the user typed it. */
  argument: string;
  /** What it names: one path, or a glob's matches. */
  paths: string[];
  isGlob: boolean;
}

export class NoSuchPath extends UsageError {
  readonly argument: string;

  constructor(argument: string) {
    super(`${argument}: no such file or folder.`);
    this.argument = argument;
  }
}

const isDanglingLink = (host: Host, file: string): boolean =>
  entriesOf(host, path.dirname(file)).some(({ name }) => name === path.basename(file));

/** With `mayBeGone`, a path that names nothing is no fault: a staged file can have been removed since. */
export function expandArgument(host: Host, argument: string, mayBeGone = false): NamedPath {
  const literal = resolvePath(host, argument);
  if (host.kindOf(literal) || isDanglingLink(host, literal)) return { argument, paths: [literal], isGlob: false };
  const { fastGlob } = library('glob');
  const pattern = toPosix(argument);
  if (argument === '' || !fastGlob.isDynamicPattern(pattern)) {
    if (mayBeGone) return { argument, paths: [literal], isGlob: false };
    throw new NoSuchPath(argument);
  }
  // Following links can hang on a loop; without it, `onlyFiles` would drop linked files.
  const matches = fastGlob.sync(pattern, {
    cwd: host.cwd,
    // As the file system would, for a path without wildcards.
    caseSensitiveMatch: !ignoresCase(host),
    dot: true,
    onlyFiles: false,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ['**/node_modules/**', '**/.git/**', '**/.claude/worktrees/**'],
  });
  if (matches.length === 0 && !mayBeGone) throw new UsageError(`${argument} matches no file.`);
  return { argument, paths: matches.sort().map((match) => resolvePath(host, match)), isGlob: true };
}

/** From here on, listing a folder costs less than asking about each file in it. */
const MANY_IN_A_FOLDER = 4;

export function expandArguments(host: Host, written: readonly string[], mayBeGone: boolean): NamedPath[] {
  for (const [folder, { length }] of groupBy(written, (argument) => path.dirname(argument)))
    if (length >= MANY_IN_A_FOLDER) host.list(path.resolve(host.cwd, folder));
  return written.map((argument) => expandArgument(host, argument, mayBeGone));
}
