import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { failed, type Host } from '../../host/host.js';
import { ancestorsOf, isInside, relativeTo, toPosix } from '../../host/paths.js';
import { repositoryRoot } from '../../runtime/load/catalogue.js';
import { LIMITS } from '../../spec/limits.js';
import { shellWord } from '../../text/shell.js';
import { UsageError } from '../../text/usage-error.js';

/** One file that `init` sets up. */
export interface Step {
  file: string;
  /** Undefined leaves the file as it is. */
  text?: string;
  mode?: number;
  note: string;
}

export const projectRoot = (host: Host): string => repositoryRoot(host, host.cwd) ?? host.cwd;

/** Exactly as it is on disk, a byte-order mark included. */
export function existingText(host: Host, file: string): string | undefined {
  if (!host.kindOf(file)) return undefined;
  const bytes = host.read(file, LIMITS.contextFileBytes);
  if (failed(bytes) || !isUtf8(bytes))
    throw new UsageError(`${relativeTo(host.cwd, file)} cannot be read as UTF-8 text, so it was left alone.`);
  return Buffer.from(bytes).toString();
}

/** The folder, at or above the working directory, in whose node_modules agentlint is installed. */
export const installFolder = (host: Host): string | undefined =>
  ancestorsOf(host.cwd).find(
    (folder) => isInside(folder, projectRoot(host)) && host.kindOf(path.join(folder, 'node_modules', 'agentlint')),
  );

/**
 * The project's own copy relative to `from`, if there is one. Generated files run that path, or
 * `outsideCommand`, and never `npx agentlint`: on the public registry the name is another package's.
 */
export function localBinary(host: Host, from: string): string | undefined {
  const folder = installFolder(host);
  return folder && relativeTo(from, path.join(folder, 'node_modules', '.bin', 'agentlint'));
}

/** npm and npx put node_modules folders on PATH only while they run. */
const isOnPath = (host: Host): boolean =>
  (host.env.PATH ?? '')
    .split(path.delimiter)
    .some((folder) => !folder.includes('node_modules') && host.kindOf(path.join(folder, 'agentlint')) === 'file');

/** For a project with no copy of its own: the command on PATH, or else the copy that is running, as a shell word. */
export const outsideCommand = (host: Host): string =>
  isOnPath(host) ? 'agentlint' : shellWord(toPosix(process.argv[1] as string));

export const noteOnCommand = (host: Host): string =>
  installFolder(host) || isOnPath(host)
    ? ''
    : ' agentlint is neither installed here nor on PATH, so the hook names this copy, and works only on this machine.';
