import path from 'node:path';
import { shellWord } from '../text/shell.ts';
import { UsageError } from '../text/usage-error.ts';
import { groupBy, once, remember } from '../text/values.ts';
import { code } from '../text/words.ts';
import { Git } from './git.ts';
import { Blobs, EXECUTABLE_MODE, folderOf, SYMLINK_MODE } from './git-blobs.ts';
import type { Host } from './host.ts';
import { type TreeLeaf, treeHost } from './tree-host.ts';

const LIKELY_NEEDED =
  /(?:^|\/)(?:(?:agents|commands)\/.*\.md|SKILL\.md|hooks\/hooks\.json|\.claude(?:-plugin)?\/[^/]*\.json|\.mcp\.json)$/;
const MAY_DEFINE_AGENTS = /(?:^|\/)(?:\.claude(?:-plugin)?|agents|\.mcp\.json)(?:\/|$)/;

function commitOf(git: Git, ref: string): string {
  const commit = ref.startsWith('-') ? undefined : git.text('rev-parse', '--verify', '--quiet', `${ref}^{commit}`);
  if (commit) return commit;
  if (ref === 'HEAD') throw new UsageError('The repository has no commit yet, so there is nothing to compare with.');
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

/** What git ignores only by a pattern that is newer than the commit, and so is no less a part of the change. */
function newlyIgnored(git: Git, commit: string, ignored: string[]): string[] {
  if (ignored.length === 0) return [];
  const fields = git.output(['check-ignore', '-z', '--verbose', '--stdin'], ignored.join('\0')).toString().split('\0');
  const patterns = new Map<string, string[]>();
  const patternsIn = (source: string) =>
    remember(patterns, source, () =>
      (git.text('cat-file', 'blob', `${commit}:${source}`) ?? '').split('\n').map((it) => it.trim()),
    );
  return ignored.filter((_, index) => {
    const [source = '', , pattern = ''] = fields.slice(index * 4, index * 4 + 3);
    const isShared = path.posix.basename(source) === '.gitignore' && !path.isAbsolute(source);
    return isShared && !patternsIn(source).includes(pattern);
  });
}

/**
 * The host with the repository as it was at a ref. What git ignores, such as settings.local.json,
 * and submodules are taken from the disk, so that they are the same on both sides of a comparison.
 */
export function gitHost(base: Host, ref: string): { host: Host; commit: string } {
  const git = Git.at(base);
  const commit = baseCommit(git, ref);

  const blobs = new Blobs(git);
  const entries = git.records('ls-tree', '-r', '-z', '--long', commit).map((record) => {
    const tab = record.indexOf('\t');
    const [mode, type, id = '', size] = record.slice(0, tab).split(/ +/);
    return { mode, type, id, size: Number(size), file: record.slice(tab + 1) };
  });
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
    if (entry.mode === SYMLINK_MODE) return [entry.file, { kind: 'link', target: () => blobs.target(entry) }];
    return [
      entry.file,
      {
        kind: 'file',
        isExecutable: entry.mode === EXECUTABLE_MODE,
        read: (byteLimit) => blobs.read(entry, byteLimit, byFolder().get(folderOf(entry))),
      },
    ];
  });
  const unversioned = git.unversioned();
  const hidden = new Set(
    newlyIgnored(
      git,
      commit,
      unversioned.filter((file) => MAY_DEFINE_AGENTS.test(file)),
    ),
  );
  const fromDisk = unversioned
    .filter((file) => !hidden.has(file))
    .map((file): [string, TreeLeaf] => [file, { kind: 'base' }]);
  return { host: treeHost(base, git.folder, [...leaves, ...fromDisk]), commit };
}

/** Whether a word is no ref, and is a path or glob on the disk or in the repository. */
export function namesFiles(base: Host, word: string): boolean {
  const git = new Git(base.cwd, base.env);
  if (word.startsWith('-') || git.text('rev-parse', '--verify', '--quiet', `${word}^{commit}`)) return false;
  return base.kindOf(path.resolve(base.cwd, word)) !== undefined || Boolean(git.text('ls-files', '--', word));
}
