import path from 'node:path';
import { ancestorsOf } from '../../host/paths.ts';
import type { Session } from '../context/session.ts';
import type { AgentTree } from '../load/tree.ts';

/** Files that bear on agents without being one. Each pattern captures the folder that the file speaks for. */
const SETTINGS = /^(.*)[\\/]\.claude[\\/]settings(?:\.local)?\.json$/;
const INHERITED = /^(.*?)[\\/](?:\.mcp\.json|\.claude-plugin[\\/](?:plugin|marketplace)\.json)$/;

const foldersOf = (files: readonly string[], pattern: RegExp): Set<string> =>
  new Set(files.flatMap((file) => pattern.exec(file)?.[1] ?? []).map((folder) => path.resolve(folder + path.sep)));

/** Tells which trees a change to `files` can affect; undefined when none can be. The files need not still exist. */
export function affectedBy(files: readonly string[]): ((tree: AgentTree, session: Session) => boolean) | undefined {
  const [settings, inherited] = [foldersOf(files, SETTINGS), foldersOf(files, INHERITED)];
  if (settings.size + inherited.size === 0) return undefined;
  return (tree, { cwd }) => settings.has(cwd) || ancestorsOf(tree.root).some((folder) => inherited.has(folder));
}
