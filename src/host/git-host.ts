import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { shellWord } from '../text/shell.js';
import { UsageError } from '../text/usage-error.js';
import { groupBy, once } from '../text/values.js';
import { code } from '../text/words.js';
import { decode, type Host, TOO_LARGE } from './host.js';
import { type TreeLeaf, treeHost } from './tree-host.js';

const SYMLINK_MODE = '120000';
const LARGEST_BLOB = 16 * 1024 * 1024;
const LIKELY_NEEDED = /(?:^|\/)(?:agents\/.*\.md|\.claude(?:-plugin)?\/[^/]*\.json|\.mcp\.json)$/;

class Git {
  constructor(
    private readonly folder: string,
    private readonly env: Host['env'],
  ) {}

  /** Undefined when git says no. */
  attempt(args: string[], input?: string): Buffer | undefined {
    // Neither the index nor, in a partial clone, the network is touched.
    const env = { ...this.env, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1' };
    const { error, status, stdout } = spawnSync('git', args, { cwd: this.folder, env, input, maxBuffer: 2 ** 31 });
    if (error) throw new UsageError(`git could not be run: ${error.message}.`);
    return status === 0 ? stdout : undefined;
  }

  text(...args: string[]): string | undefined {
    return this.attempt(args)?.toString().replace(/\n$/, '');
  }

  records(...args: string[]): string[] {
    const output = this.text(...args);
    if (output === undefined)
      throw new UsageError(`git ${args[0]} failed. In a partial clone, fetch the ref's files first.`);
    return output.split('\0').filter(Boolean);
  }
}

function commitOf(git: Git, ref: string): string {
  const commit = ref.startsWith('-') ? undefined : git.text('rev-parse', '--verify', '--quiet', `${ref}^{commit}`);
  if (commit) return commit;
  if (ref === 'HEAD') throw new UsageError('The repository has no commit yet, so there is nothing to compare with.');
  if (git.text('ls-files', '--', ref))
    throw new UsageError(`${code(ref)} is a path. \`diff\` takes a git ref, and compares every agent.`);
  const isShallow = git.text('rev-parse', '--is-shallow-repository') === 'true';
  const branch = ref.replace(/^origin\/|[~^].*/g, '');
  const fetch =
    branch === 'HEAD'
      ? 'git fetch --unshallow'
      : `git fetch${isShallow ? ' --unshallow' : ''} origin ${shellWord(`${branch}:${ref.startsWith('origin/') ? 'refs/remotes/origin/' : ''}${branch}`)}`;
  const remote = !ref.startsWith('-') && git.text('rev-parse', '--verify', '--quiet', `origin/${ref}^{commit}`);
  throw new UsageError(
    `git has no ref ${code(ref)}${isShallow ? ' in this shallow clone' : ''}. ${remote ? `Did you mean ${code(`origin/${ref}`)}?` : `Fetch it with \`${fetch}\`.`}`,
  );
}

/** `main...` is the merge base of `main` and `HEAD`. */
function baseCommit(git: Git, ref: string): string {
  const [, branch] = /^(.+)\.\.\.(?:HEAD)?$/.exec(ref) ?? [];
  if (!branch && ref.includes('..'))
    throw new UsageError(
      'The other side is always the working tree. Give one ref, or `REF...` for its merge base with HEAD.',
    );
  if (!branch) return commitOf(git, ref);
  const base = git.text('merge-base', commitOf(git, branch), commitOf(git, 'HEAD'));
  if (base) return base;
  throw new UsageError(
    `${code(branch)} and HEAD have no common commit here. In a shallow clone, run \`git fetch --unshallow\`; with actions/checkout, set \`fetch-depth: 0\`.`,
  );
}

interface Blob {
  id: string;
  size: number;
  file: string;
}

/** Reads blobs in batches, since each run of git costs as much as reading hundreds of files. */
class Blobs {
  private readonly contents = new Map<string, Uint8Array>();

  constructor(private readonly git: Git) {}

  fetch(blobs: Blob[]): void {
    const wanted = blobs.filter(({ id, size }) => !this.contents.has(id) && size <= LARGEST_BLOB);
    const ids = [...new Set(wanted.map(({ id }) => id))];
    if (ids.length === 0) return;
    const output = this.git.attempt(['cat-file', '--batch'], `${ids.join('\n')}\n`) ?? Buffer.alloc(0);
    let at = 0;
    for (const id of ids) {
      const start = output.indexOf('\n', at) + 1;
      const size = Number(output.toString('latin1', at, start).split(' ')[2]);
      if (Number.isNaN(size))
        throw new UsageError(
          "git lacks some of the ref's files. Run `git fetch --refetch`, or clone without a filter.",
        );
      this.contents.set(id, output.subarray(start, start + size));
      at = start + size + 1;
    }
  }

  /** `alongside` is fetched in the same batch, if one is needed. */
  read(blob: Blob, alongside: Blob[] = []): Uint8Array {
    if (!this.contents.has(blob.id)) this.fetch([blob, ...alongside.filter(({ file }) => file.endsWith('.md'))]);
    return this.contents.get(blob.id) as Uint8Array;
  }
}

/**
 * The host with the repository as it was at a ref. What git ignores, such as settings.local.json,
 * and submodules are taken from the disk, so that they are the same on both sides of a comparison.
 */
export function gitHost(base: Host, ref: string): { host: Host; commit: string } {
  const up = new Git(base.cwd, base.env).text('rev-parse', '--show-cdup');
  if (up === undefined) throw new UsageError('This is not a git repository, so there is nothing to compare with.');
  const root = path.resolve(base.cwd, up);
  const git = new Git(root, base.env);
  const commit = baseCommit(git, ref);

  const blobs = new Blobs(git);
  const entries = git.records('ls-tree', '-r', '-z', '--long', commit).map((record) => {
    const tab = record.indexOf('\t');
    const [mode, type, id = '', size] = record.slice(0, tab).split(/ +/);
    return { mode, type, id, size: Number(size), file: record.slice(tab + 1) };
  });
  const folderOf = ({ file }: Blob) => file.slice(0, file.lastIndexOf('/') + 1);
  const byFolder = once(() =>
    groupBy(
      entries.filter(({ type }) => type === 'blob'),
      folderOf,
    ),
  );
  blobs.fetch(
    entries.filter(({ type, mode, file }) => type === 'blob' && (mode === SYMLINK_MODE || LIKELY_NEEDED.test(file))),
  );

  const leaves = entries.map((entry): [string, TreeLeaf] => {
    if (entry.type !== 'blob') return [entry.file, { kind: 'base' }];
    if (entry.mode === SYMLINK_MODE) return [entry.file, { kind: 'link', target: () => decode(blobs.read(entry)) }];
    return [
      entry.file,
      {
        kind: 'file',
        read: (byteLimit) =>
          entry.size > Math.min(byteLimit, LARGEST_BLOB)
            ? TOO_LARGE
            : blobs.read(entry, byFolder().get(folderOf(entry))),
      },
    ];
  });
  const ignored = git.records('ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory');
  const fromDisk = ['.git', ...ignored].map((file): [string, TreeLeaf] => [file.replace(/\/$/, ''), { kind: 'base' }]);
  return { host: treeHost(base, root, [...leaves, ...fromDisk]), commit };
}
