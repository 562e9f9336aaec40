// How generated files find agentlint. None may fetch it: on the public registry the name is another package's.
import path from 'node:path';
import type { Host } from '../../host/host.ts';
import { ancestorsOf, isInside, relativeTo, toPosix } from '../../host/paths.ts';
import { shellWord } from '../../text/shell.ts';
import { projectRoot } from './step.ts';

/** The folder, at or above the working directory, in whose node_modules agentlint is installed. */
export const installFolder = (host: Host): string | undefined =>
  ancestorsOf(host.cwd).find(
    (folder) => isInside(folder, projectRoot(host)) && host.kindOf(path.join(folder, 'node_modules', 'agentlint')),
  );

/** The node_modules that holds the project's own copy, from the root of the repository. */
export function localModules(host: Host): string | undefined {
  const folder = installFolder(host);
  return folder && relativeTo(projectRoot(host), path.join(folder, 'node_modules'));
}

export const runningCopy = (): string => process.argv[1] as string;

/** npm and npx put node_modules folders on PATH only while they run. */
const isOnPath = (host: Host): boolean =>
  (host.env.PATH ?? '')
    .split(path.delimiter)
    .some((folder) => !folder.includes('node_modules') && host.kindOf(path.join(folder, 'agentlint')) === 'file');

/** For a project with no copy of its own: the command on PATH, or else the copy that is running. */
export const outsideCommand = (host: Host): string =>
  isOnPath(host) ? 'agentlint' : `node ${shellWord(toPosix(runningCopy()))}`;

export const noteOnCommand = (host: Host): string =>
  installFolder(host) || isOnPath(host)
    ? ''
    : ' agentlint is neither installed here nor on PATH, so the hook names this copy, and works only on this machine.';

/** Whether a script or a hook manager's configuration runs agentlint, and does not merely speak of it. */
export const runsAgentlint = (text: string): boolean =>
  /(?:^|[\s/"'=[,])agentlint(?:-fix|\.cjs)?(?:[\s"',;}]|$)/.test(
    text.replace(/(?:^|\s)(?:#|\/\/).*|\b(?:echo|printf)\s(?:"[^"\n]*"|'[^'\n]*'|[^\n|;&])*/g, ''),
  );
