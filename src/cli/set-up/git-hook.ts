import { spawnSync } from 'node:child_process';
import path from 'node:path';
import type { Host } from '../../host/host.js';
import { relativeTo } from '../../host/paths.js';
import { shellWord } from '../../text/shell.js';
import { UsageError } from '../../text/usage-error.js';
import { existingText, localBinary, projectRoot, type Step } from './step.js';

const SHELL_SCRIPT = /^#!.*\b(?:ba|da|z|k)?sh\b.*\n/;

/** With nothing staged, GNU xargs would still run its command once, so the inner shell checks for arguments. */
export const gitHookLines = (binary: string): string =>
  `# Check staged agent files.
git diff --cached --name-only --diff-filter=ACMRT -z |
  xargs -0 sh -c '[ $# -eq 0 ] || exec "$0" --skip-unrelated -- "$@"' ${binary} || exit 1
`;

export function planGitHook(host: Host): Step {
  const { status, stdout } = spawnSync('git', ['rev-parse', '--git-path', 'hooks'], {
    cwd: host.cwd,
    env: host.env,
    encoding: 'utf8',
  });
  if (status !== 0) throw new UsageError('--git-hook needs a git repository.');
  // Husky regenerates the folder that git looks in, and runs the scripts in the one above it.
  const file = path.join(path.resolve(host.cwd, stdout.trim()).replace(/(\.husky)[\\/]_$/, '$1'), 'pre-commit');
  const existing = existingText(host, file) ?? '#!/bin/sh\n';
  if (existing.includes('agentlint')) return { file, note: 'It already runs agentlint.' };
  const shebang = SHELL_SCRIPT.exec(existing)?.[0] ?? '';
  if (existing.startsWith('#!') && !shebang)
    throw new UsageError(
      `${relativeTo(host.cwd, file)} is not a shell script, so it was left alone. Have it run \`agentlint\`.`,
    );
  const binary = localBinary(host, projectRoot(host));
  // At the top, since the script may end in `exec` or `exit`.
  const text = shebang + gitHookLines(binary ? shellWord(binary) : 'agentlint') + existing.slice(shebang.length);
  return { file, text, mode: 0o777, note: 'Staged agent files are now checked before each commit.' };
}
