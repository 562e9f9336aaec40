// One place can have many paths: by links, and on Windows and macOS by case, drive letter and Unicode form.
// The model compares paths as text, so each path that comes from outside is given one spelling here.
import path from 'node:path';
import { entriesOf, type Host } from './host.ts';
import { ancestorsOf, child, isInside } from './paths.ts';

const folded = (text: string): string => text.normalize().toLowerCase();

export const differOnlyInCase = (a: string, b: string): boolean => folded(a) === folded(b);

/** Whether the working directory answers to its name in another case. */
export function ignoresCase(host: Host): boolean {
  const other = host.cwd === host.cwd.toUpperCase() ? host.cwd.toLowerCase() : host.cwd.toUpperCase();
  return other !== host.cwd && host.realPath(other) === host.cwd;
}

/** The host with its own folders by their real paths, as Claude Code knows its working directory. */
export const withRealFolders = (host: Host): Host => ({
  ...host,
  cwd: host.realPath(host.cwd),
  home: host.realPath(path.resolve(host.cwd, host.home)),
});

/** A path with each name as the disk spells it. Links are kept, and so are names that are not there yet. */
export function asOnDisk(host: Host, file: string): string {
  const exists = host.kindOf(file) !== undefined;
  const real = exists ? host.realPath(file) : file;
  if (exists && (real === file || differOnlyInCase(real, file))) return real;
  const [parent, name] = [path.dirname(file), path.basename(file)];
  if (parent === file) return file;
  const folder = asOnDisk(host, parent);
  if (!exists) return child(folder, name);
  // Unless the last name is itself a link, the real path ends in its spelling.
  if (path.basename(real) === name) return child(folder, name);
  const names = entriesOf(host, folder).map((entry) => entry.name);
  const listed = names.includes(name) ? name : names.find((it) => differOnlyInCase(it, name));
  return child(folder, listed ?? path.basename(real));
}

/** A folder's child, as the disk spells it if it is there. */
export function childOnDisk(host: Host, folder: string, name: string): string {
  const file = child(folder, name);
  return host.kindOf(file) ? asOnDisk(host, file) : file;
}

/** Through a link such as macOS's `/tmp`, a path can reach the working directory, the home folder or one above them. */
function withoutDetour(host: Host, file: string): string {
  if (isInside(file, host.cwd)) return file;
  const ancestors = ancestorsOf(file).map((alias) => ({ alias, real: host.realPath(alias) }));
  const found =
    ancestors.findLast(({ real }) => real === host.cwd) ??
    ancestors.find(({ real }) => isInside(host.cwd, real) || isInside(host.home, real));
  return found ? path.join(found.real, file.slice(found.alias.length)) : file;
}

/** The absolute path by which the model knows what a user, an editor or the environment names. */
export const resolvePath = (host: Host, written: string): string =>
  asOnDisk(host, withoutDetour(host, path.resolve(host.cwd, written)));
