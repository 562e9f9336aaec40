import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { UsageError } from '../text/usage-error.ts';
import type { Host } from './host.ts';
import { ancestorsOf, child } from './paths.ts';

export class Git {
  readonly folder: string;
  private readonly env: Host['env'];

  constructor(folder: string, env: Host['env']) {
    this.folder = folder;
    this.env = env;
  }

  /** Git at the top of the working tree that the host is in. */
  static at(host: Host): Git {
    // In a worktree's hooks GIT_DIR is set, and git then takes whatever folder it starts in for the top.
    const top = host.env.GIT_DIR && ancestorsOf(host.cwd).find((folder) => host.kindOf(child(folder, '.git')));
    const start = new Git(top || host.cwd, host.env);
    return new Git(path.resolve(start.folder, start.answer('rev-parse', '--show-cdup')), host.env);
  }

  private spawn(args: string[], input?: string) {
    // Neither the index nor, in a partial clone, the network is touched.
    const env = { ...this.env, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1' };
    const result = spawnSync('git', args, { cwd: this.folder, env, input, maxBuffer: 2 ** 31 });
    if (result.error) throw new UsageError(`git could not be run: ${result.error.message}.`);
    return result;
  }

  /** A failure is passed on in git's own words, which say how to mend it. */
  output(args: string[], input?: string): Buffer {
    const { status, stdout, stderr } = this.spawn(args, input);
    if (status === 0) return stdout;
    throw new UsageError(`git ${args[0]} failed: ${stderr.toString().trim().replace(/\s+/g, ' ')}`);
  }

  answer(...args: string[]): string {
    return this.output(args).toString().replace(/\n$/, '');
  }

  /** Undefined when git says no. */
  text(...args: string[]): string | undefined {
    const { status, stdout } = this.spawn(args);
    return status === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
  }

  /** For a command that was given `-z`. */
  records(...args: string[]): string[] {
    return this.answer(...args)
      .split('\0')
      .filter(Boolean);
  }

  /** The folder that all of the repository's worktrees share. */
  commonFolder(): string {
    return path.resolve(this.folder, this.answer('rev-parse', '--git-common-dir'));
  }

  /** What no commit holds, relative to the top: git's own folder, and all that it ignores. */
  unversioned(): string[] {
    const ignored = this.records('ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory');
    return ['.git', ...ignored.map((file) => file.replace(/\/$/, ''))];
  }
}
