import path from 'node:path';
import { entriesOf, type Host } from '../../host/host.js';
import { ancestorsOf, isInside, toPosix } from '../../host/paths.js';
import { library } from '../../lazy/load.js';
import { UsageError } from '../../text/usage-error.js';

export interface NamedPath {
  /** As the user typed it. */
  argument: string;
  /** What it names: one path, or a glob's matches. */
  paths: string[];
  isGlob: boolean;
}

export class NoSuchPath extends UsageError {
  constructor(readonly argument: string) {
    super(`${argument}: no such file or folder.`);
  }
}

const isDanglingLink = (host: Host, file: string): boolean =>
  entriesOf(host, path.dirname(file)).some(({ name }) => name === path.basename(file));

/** Through a link above it, such as macOS's `/tmp`, a path can name the working directory by another spelling. */
function inTermsOfCwd(host: Host, file: string): string {
  if (isInside(file, host.cwd)) return file;
  const alias = ancestorsOf(file).findLast((ancestor) => host.realPath(ancestor) === host.cwd);
  return alias ? path.join(host.cwd, path.relative(alias, file)) : file;
}

export const resolvePath = (host: Host, argument: string): string =>
  inTermsOfCwd(host, path.resolve(host.cwd, argument));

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
    dot: true,
    onlyFiles: false,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ['**/node_modules/**', '**/.git/**', '**/.claude/worktrees/**'],
  });
  if (matches.length === 0 && !mayBeGone) throw new UsageError(`${argument} matches no file.`);
  return { argument, paths: matches.sort().map((match) => path.resolve(host.cwd, match)), isGlob: true };
}
