import path from 'node:path';
import { decode, failed, type Host } from './host.ts';
import { child } from './paths.ts';

/**
 * The git folder of the repository that `folder` is a linked worktree of, if it is one.
 * A worktree's `.git` is a file that points into `worktrees/`; a submodule's points into `modules/`.
 */
export function gitFolderOfWorktree(host: Host, folder: string): string | undefined {
  const pointer = host.read(child(folder, '.git'), 4096);
  const target = failed(pointer) ? null : /^gitdir: (.+)[\\/]worktrees[\\/][^\\/]+\s*$/.exec(decode(pointer));
  return target?.[1] && path.resolve(folder, target[1]);
}
